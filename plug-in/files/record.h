/* A record says what a result was made from.  A batch knows by it whether that result is there.
 *
 * It is text: a digest of the input, a hyphen, and a digest of the settings.
 */
#pragma once

#include "base/base.h"

/* The arguments are any texts that tell this input, and these settings, from all others. */
gchar *tessera_record_new (const gchar *input, const gchar *settings);

/* How a result that a batch wants stands to what is in its place. */
typedef enum
{
  TESSERA_RESULT_THERE,   /* it has the wanted record */
  TESSERA_RESULT_MISSING, /* nothing is in its place, or it is to be overwritten */
  TESSERA_RESULT_UNSURE,  /* only making it again can tell whether it is the wanted one */
  TESSERA_RESULT_STALE    /* it was made from other bytes */
} TesseraStanding;

/* For a result that exists.  `found` is its record, which may be NULL or any text. */
TesseraStanding tessera_record_judge (const gchar *found, const gchar *wanted);
gboolean        tessera_records_have_same_settings (const gchar *one, const gchar *other);

/* In a table, the record also says how many rows belong with it, and what Tessera wrote in their
 * `notes`, so that a user's own words there can be told apart and kept.
 */
gchar *tessera_record_to_cell (const gchar *record, guint rows, const gchar *notes);
/* NULL unless the cell holds a whole record.  `rows` may be NULL. */
gchar   *tessera_record_from_cell (const gchar *cell, guint *rows);
gboolean tessera_record_cell_has_notes (const gchar *cell, const gchar *notes);

/* In a picture's file, the record is a comment that has this word and one more byte before it. */
#define TESSERA_RECORD_KEY "Tessera"
/* NULL for any other comment.  A `length` of -1 says that it ends with a zero. */
gchar *tessera_record_from_comment (const gchar *comment, gssize length);

/* Each is 128 bits of XXH3, in hex. */
gchar *tessera_digest_file (const gchar *path, GError **error);
gchar *tessera_digest_text (const gchar *text);
