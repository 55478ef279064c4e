/* The rows of many pictures, from the CSV text that a batch has made, in forms that people look at.
 */
#pragma once

#include "job/table.h"

/* Every field of the text is a column.  Empty ones, and settings that all rows share, are not among
 * those shown.  If there are more rows than `most`, the newest come first.  NULL if the text is not
 * of that table.
 */
TesseraRows *tessera_csv_to_rows (const TesseraTable *table, const gchar *csv, guint most);
/* All of the text, with tabs between the cells, as a spreadsheet pastes it. */
gchar *tessera_csv_to_tabs (const TesseraTable *table, const gchar *csv);
