/* The manual, as GIMP's Help shows it.  docs/make-help.py makes its pages. */
#pragma once

#include <gio/gio.h>

#define TESSERA_HELP_DOMAIN "org.gimp.GIMP.Plugin.Tessera"

/* Its folder, which is installed beside the plug-in. */
GFile *tessera_find_help (void);
