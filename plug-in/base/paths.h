/* Paths: their parts, the files that they lead to, and their form as text. */
#pragma once

#include <glib.h>

/* The extension with its dot, or empty.  A hidden file's first dot begins no extension. */
const gchar *tessera_extension_of (const gchar *path);
gchar       *tessera_without_extension (const gchar *path);

/* `extensions` are in lower case, each between spaces: " jpg jpeg ". */
gboolean tessera_has_extension (const gchar *path, const gchar *extensions);

/* The same text for every path to one file, or NULL if there is no such file. */
gchar *tessera_file_identity (const gchar *path);

/* A path as UTF-8, in which different paths stay different. */
gchar *tessera_path_to_text (const gchar *path);

/* The path that such a text stands for, if it is relative to that folder or absolute. */
gchar *tessera_path_from_text (const gchar *folder, const gchar *text);
/* The way from a folder to a file, with .. if need be.  `path` is absolute. */
gchar *tessera_path_from_folder (const gchar *folder, const gchar *path);

/* For folder/name, this is folder/.name and then the ending. */
gchar *tessera_hidden_sibling (const gchar *path, const gchar *ending);

/* The same text for all the ways to name one file, whether or not it exists yet. */
gchar *tessera_path_to_key (const gchar *path);

/* An absolute path without . or .. that leads where `path` does.  Of its links, only those before a
 * .. are followed, so that it keeps the names which the user gave.
 */
gchar *tessera_path_to_absolute (const gchar *path);

/* When these return FALSE, errno says why. */
gboolean tessera_can_read (const gchar *path);
gboolean tessera_can_write (const gchar *path);

/* The paths that a pattern such as scans/a?.tif stands for, in their order.  There may be none. */
GStrv tessera_expand_pattern (const gchar *pattern);
