/* A stand-in for GIMP's user folder.
 *
 * GIMP writes its templates, parasites and more when it ends, over what another
 * GIMP has saved meanwhile.  So ours gets copies of those files, and links to the
 * folders of plug-ins and data.
 */
#pragma once

#include <gio/gio.h>

#if GIMP_MAJOR == 2
#define TESSERA_PROFILE_VARIABLE "GIMP2_DIRECTORY"
#else
#define TESSERA_PROFILE_VARIABLE "GIMP3_DIRECTORY"
#endif

/* Makes it in `scratch`, and tells the launcher of it. */
gboolean
tessera_gimp_profile_mirror (const gchar *scratch, GSubprocessLauncher *launcher, GError **error);
/* Links are removed, and not followed. */
void tessera_remove_tree (const gchar *path);
