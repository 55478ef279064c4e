/* Shows the rows of many pictures, from the CSV text that a batch has made. */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "job/table.h"

/* Columns that only repeat the settings are left out, and so are those with no cell. */
GtkWidget *tessera_csv_list_new (const TesseraTable *table, const gchar *csv);
/* All of the text, with tabs between the cells, as a spreadsheet pastes it. */
gchar *tessera_csv_to_tabs (const gchar *csv);
