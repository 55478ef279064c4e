/* GIMP's .gpl files. */
#pragma once

#include "params/color.h"

/* Whether a palette's name is the path of such a file. */
gboolean tessera_is_palette_file (const gchar *name);
/* Adds a TesseraColor and a name, which may be empty, for each entry. */
gboolean
tessera_palette_file_read (const gchar *path, GArray *colors, GPtrArray *names, GError **error);
