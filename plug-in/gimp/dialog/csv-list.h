/* Shows the rows of many pictures, from the CSV text that a batch has made. */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "job/table.h"

/* It leaves out settings that all rows share, empty columns, and the first of too many rows. */
GtkWidget *tessera_csv_list_new (const TesseraTable *table, const gchar *csv);
/* All of the text, with tabs between the cells, as a spreadsheet pastes it. */
gchar *tessera_csv_to_tabs (const TesseraTable *table, const gchar *csv);
