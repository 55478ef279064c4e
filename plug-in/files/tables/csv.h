/* The text of a CSV file: by RFC 4180, and as spreadsheets write it in other countries. */
#pragma once

#include "base/base.h"

typedef struct
{
  gchar        separator, decimal_mark;
  const gchar *newline;
} TesseraCsvDialect;

/* A field as it stands in the text, with its quotes. */
typedef struct
{
  const gchar *start;
  gsize        length;
} TesseraCsvField;

/* Puts the TesseraCsvField of the row that begins at `row` in `fields`, and returns where the row
 * ends: at a line break, or at the text's end.  It is NULL if a quotation mark is never closed.
 */
const gchar *tessera_csv_split (const gchar *row, gchar separator, GArray *fields);
/* Where the next row begins, from the end of one.  Empty lines are passed over. */
const gchar *tessera_csv_skip_lines (const gchar *end);
GArray      *tessera_csv_fields_new (void);

/* The text of a field, without its quotes or the mark that kept it from being a formula.  It is
 * empty if the row has no such field.
 */
gchar *tessera_csv_get_text (const GArray *fields, gint index);
/* The same without spaces at its ends, with which a spreadsheet may pad it. */
gchar *tessera_csv_get_word (const GArray *fields, gint index);
/* Reads a number as a spreadsheet may have written it.  `step` gets the place value of its last
 * digit. */
gboolean tessera_csv_parse_number (const gchar             *text,
                                   const TesseraCsvDialect *dialect,
                                   gdouble                 *number,
                                   gdouble                 *step);

/* A cell in a form that no spreadsheet takes for a formula, and with the given decimal mark if it
 * is a number. */
gchar *tessera_csv_protect (const gchar *cell, gboolean is_number, gchar decimal_mark);
/* Adds that form, in quotes if it needs them. */
void tessera_csv_append (GString                 *text,
                         const TesseraCsvDialect *dialect,
                         const gchar             *cell,
                         gboolean                 is_number);
