#include "files/record.h"

#include <string.h>

#define DIGITS 16
#define LENGTH (2 * DIGITS + 1)
#define NOTES_DIGITS 4
#define HEX "0123456789abcdef"

gchar *
tessera_record_new (const gchar *input, const gchar *settings)
{
  g_autofree gchar *first = tessera_digest_text (input), *second = tessera_digest_text (settings);

  return g_strdup_printf ("%.*s-%.*s", DIGITS, first, DIGITS, second);
}

static gboolean
begins_with_record (const gchar *text)
{
  return strspn (text, HEX) == DIGITS && text[DIGITS] == '-'
         && strspn (text + DIGITS + 1, HEX) == DIGITS;
}

TesseraStanding
tessera_record_judge (const gchar *found, const gchar *wanted)
{
  if (! found || ! begins_with_record (found))
    return TESSERA_RESULT_UNSURE;
  if (strncmp (found, wanted, DIGITS) != 0)
    return TESSERA_RESULT_STALE;
  /* A later release may name more settings, and still make the same result. */
  return strcmp (found, wanted) == 0 ? TESSERA_RESULT_THERE : TESSERA_RESULT_UNSURE;
}

gboolean
tessera_records_have_same_settings (const gchar *one, const gchar *other)
{
  return strcmp (one + DIGITS, other + DIGITS) == 0;
}

/* The letter keeps a spreadsheet from seeing a number or a date in it. */
gchar *
tessera_record_to_cell (const gchar *record, guint rows, const gchar *notes)
{
  g_autofree gchar *digest = tessera_digest_text (notes);

  return g_strdup_printf ("n%u-%s-%.*s", rows, record, NOTES_DIGITS, digest);
}

gchar *
tessera_record_from_cell (const gchar *cell, guint *rows)
{
  gchar  *end   = NULL;
  guint64 count = *cell == 'n' ? g_ascii_strtoull (cell + 1, &end, 10) : 0;

  if (! end || *end != '-' || ! begins_with_record (end + 1)
      || strlen (end + 1) != LENGTH + 1 + NOTES_DIGITS)
    return NULL;
  if (rows)
    *rows = MIN (count, G_MAXUINT);
  return g_strndup (end + 1, LENGTH);
}

gboolean
tessera_record_cell_has_notes (const gchar *cell, const gchar *notes)
{
  g_autofree gchar *record = tessera_record_from_cell (cell, NULL);
  g_autofree gchar *digest = tessera_digest_text (notes);

  return record && strncmp (cell + strlen (cell) - NOTES_DIGITS, digest, NOTES_DIGITS) == 0;
}

gchar *
tessera_record_from_comment (const gchar *comment, gssize length)
{
  gsize size = length < 0 ? strlen (comment) : (gsize) length, start = sizeof TESSERA_RECORD_KEY;

  return size > start && memcmp (comment, TESSERA_RECORD_KEY, start - 1) == 0
             ? g_strndup (comment + start, size - start)
             : NULL;
}
