/* Paths: their parts, the files that they lead to, and their form as text. */
#pragma once

#include "base/file-system.h"

/* The extension with its dot, or empty.  A hidden file's first dot begins no extension. */
const gchar *tessera_extension_of (const gchar *path);
gchar       *tessera_without_extension (const gchar *path);

/* `extensions` are in lower case, each between spaces: " jpg jpeg ". */
gboolean tessera_has_extension (const gchar *path, const gchar *extensions);

/* Whether a text names a folder too, as a/b does. */
gboolean tessera_has_folder (const gchar *path);

/* A path as UTF-8, with / between its parts.  Different paths stay different. */
gchar *tessera_path_to_text (const gchar *path);

/* The path that such a text stands for, if it is relative to that folder or absolute. */
gchar *tessera_path_from_text (const gchar *folder, const gchar *text);
/* The way from a folder to a file, with .. if need be.  `path` is absolute, and so is the way to
 * another drive.
 */
gchar *tessera_path_from_folder (const gchar *folder, const gchar *path);

/* For folder/name, this is folder/.name and then the ending. */
gchar *tessera_hidden_sibling (const gchar *path, const gchar *ending);

/* The path with all its links followed, whether or not the file exists yet. */
gchar *tessera_path_to_real (const gchar *path);
/* The same text for all names that the system takes for one, as Windows does a.png and A.PNG. */
gchar *tessera_fold_name (const gchar *name);
/* The same text for all the ways to name one file.  It need not be a path. */
gchar *tessera_path_to_key (const gchar *path);

/* No shell expands the ~ of --out=~/results, or one that is typed in a dialog. */
gchar *tessera_path_expand_home (const gchar *path);
