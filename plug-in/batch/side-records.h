/* The records of side files, whose formats have no room for one.
 *
 * A hidden file in their folder has a line "KEY RECORD" for each.  The key is a digest of the side
 * file's name and bytes, so a line says nothing of any other file that comes to be in its place.
 */
#pragma once

#include "base/base.h"

/* It knows any number of folders. */
typedef struct TesseraSideRecords TesseraSideRecords;

TesseraSideRecords *tessera_side_records_new (void);
void                tessera_side_records_free (TesseraSideRecords *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraSideRecords, tessera_side_records_free)

/* NULL if the file has none. */
gchar *tessera_side_records_get (TesseraSideRecords *self, const gchar *path);
/* A record that cannot be written is no error: the next run checks its file by making it again. */
void tessera_side_records_put (const gchar *path, const gchar *record);
