/* The operations on files that differ between systems.  When one fails, errno says why. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* An absolute path without . or .. that leads where `path` does, with / between its parts.  It
 * keeps the names which the user gave, as far as links allow.
 */
gchar *tessera_path_to_absolute (const gchar *path);
/* The path with all its links followed, or NULL if there is no such file. */
gchar *tessera_resolve_path (const gchar *path);
/* The same text for every path to one file, or NULL if there is no such file. */
gchar *tessera_file_identity (const gchar *path);
/* The paths that a pattern such as scans/a?.tif stands for, in their order.  There may be none. */
GStrv tessera_expand_pattern (const gchar *pattern);

gboolean tessera_can_read (const gchar *path);
gboolean tessera_can_write (const gchar *path);
gboolean tessera_is_link (const gchar *path);
/* Whether the system's file manager would leave it out of its folder's list. */
gboolean tessera_is_hidden (const gchar *folder, const gchar *name);

/* For reading bytes.  Child processes do not inherit it. */
FILE *tessera_open_to_read (const gchar *path);
/* Puts a file in the place of another, or gives it a new name. */
gboolean tessera_rename (const gchar *from, const gchar *to);

/* Makes a new file.  If `provisional` gets TRUE, the system removes it when it is closed, even by a
 * process that is killed, unless tessera_keep_file () has been called.
 */
FILE    *tessera_create_file (const gchar *path, gboolean *provisional);
gboolean tessera_keep_file (FILE *stream, const gchar *path);
/* Gives a file the permissions of the open file `model`, and waits until it is on the disk. */
gboolean tessera_store_like (FILE *stream, gint model);

/* Opens or makes a file to read it and to append to it.  Returns its descriptor, or -1.  Where
 * opening it also locks it, errno is EWOULDBLOCK while another process has it.
 */
gint tessera_open_to_append (const gchar *path);
/* Locks a file that has been opened so, until it is closed.  Returns errno, or 0. */
gint tessera_try_to_lock (gint file);
/* Whether `path` still leads to that open file. */
gboolean tessera_is_file_at (gint file, const gchar *path);
