/* A table's rows as CSV (RFC 4180, UTF-8). */
#pragma once

#include "job/table.h"

/* Before a table's own columns come the file and the layer. */
#define TESSERA_CSV_FIRST_COLUMN 2

/* Each ends its lines with `newline`. */
void tessera_csv_add_header (GString *text, const TesseraTable *table, const gchar *newline);
void tessera_csv_add_rows (GString           *text,
                           const TesseraRows *rows,
                           const gchar       *file,
                           const gchar       *layer,
                           const gchar       *newline);

/* A cell, unquoted, in a form that no spreadsheet takes for a formula. */
gchar *tessera_csv_get_cell (const TesseraRows *rows, guint row, guint column);

/* The fields of the row at `*text`, which moves on to the next row. */
GPtrArray *tessera_csv_read_row (const gchar **text);
/* The end of the row's first `n` fields, or of all if it has fewer. */
const gchar *tessera_csv_skip_fields (const gchar *row, guint n);
/* A name from a row, without the mark that kept it from being a formula. */
const gchar *tessera_csv_plain_name (const gchar *field);
