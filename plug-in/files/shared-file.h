/* A file that several processes add to in turn, on any file system. */
#pragma once

#include "compute/base.h"

/* While it is open, no other process has it. */
typedef struct TesseraSharedFile TesseraSharedFile;

/* Waits for its turn, and creates the file if need be. */
TesseraSharedFile *tessera_shared_file_open (const gchar *path, GError **error);
void               tessera_shared_file_close (TesseraSharedFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraSharedFile, tessera_shared_file_close)

/* Brings `contents` up to date, which hold the file as it was at some time.  If it
 * has only grown, only the new part is read, since reading it all for each picture
 * would take quadratic time.  `kept` gets the length that has not changed: all, or 0.
 */
gboolean
tessera_shared_file_read (TesseraSharedFile *self, GString *contents, gsize *kept, GError **error);
/* On an error, both leave the file as it was.  Replacing ends this turn, as the
 * lock is on the old file.
 */
gboolean tessera_shared_file_append (TesseraSharedFile *self, const GString *text, GError **error);
gboolean tessera_shared_file_replace (TesseraSharedFile *self, const GString *text, GError **error);
