/* What results were made from, for those that cannot say so themselves: rows and side files.
 *
 * A record is the digest of the input, a space, and the digest of the settings.
 * A file of records has a line "KEY RECORD" for each, and a key's last line counts.
 */
#pragma once

#include "compute/base.h"

/* Stands for a side file's record while that is being replaced, since after a crash
 * the file may be the old one or the new.
 */
#define TESSERA_RECORD_PENDING "pending"

/* It knows any number of files. */
typedef struct TesseraRecords TesseraRecords;

TesseraRecords *tessera_records_new (void);
void            tessera_records_free (TesseraRecords *self);

/* Where one result's record is kept. */
typedef struct
{
  gchar *file, *key;
} TesseraRecordPlace;

TesseraRecordPlace tessera_record_place_of_file (const gchar *path);
/* `rows` is any text that tells them from the table's others. */
TesseraRecordPlace tessera_record_place_of_rows (const gchar *table_path, const gchar *rows);
void               tessera_record_place_clear (TesseraRecordPlace *place);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraRecordPlace, tessera_record_place_clear)

/* NULL if there is none. */
gchar *tessera_records_get (TesseraRecords *self, const TesseraRecordPlace *place);
/* A record that cannot be written is no error: its result is later told as one that has none. */
void tessera_records_put (const TesseraRecordPlace *place, const gchar *record);
