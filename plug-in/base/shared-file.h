/* A file that several processes add to in turn, on any file system. */
#pragma once

#include "base/base.h"

/* While it is open, no other process has it. */
typedef struct TesseraSharedFile TesseraSharedFile;

/* Waits for its turn, and creates the file if need be.  Fails if another program holds the file. */
TesseraSharedFile *tessera_shared_file_open (const gchar *path, GError **error);
/* Frees `self`, which may be NULL.  A network may report only now that it could not store what was
 * written. */
gboolean tessera_shared_file_close (TesseraSharedFile *self, GError **error);

/* Brings `contents` up to date, which hold the file as it was at some time.  If it
 * has only grown, only the new part is read, since reading it all for each picture
 * would take quadratic time.  `kept` gets the length that has not changed: all, or 0.
 */
gboolean
tessera_shared_file_read (TesseraSharedFile *self, GString *contents, gsize *kept, GError **error);

#define TESSERA_AT_END G_MAXSIZE
/* Makes `text` all that follows the first `length` bytes.  On an error, no part of it is left
 * there. */
gboolean tessera_shared_file_write (TesseraSharedFile *self,
                                    gsize              length,
                                    const gchar       *text,
                                    GError           **error);
/* Puts a file with that text in this one's place, and frees `self`. */
gboolean tessera_shared_file_replace (TesseraSharedFile *self, const GString *text, GError **error);
