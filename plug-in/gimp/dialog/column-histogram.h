/* The histogram of any column of a table, which the user chooses from a menu. */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "job/table.h"

GtkWidget *tessera_column_histogram_new (void);
/* The rows must last until it has been filled again. */
void tessera_column_histogram_fill (GtkWidget *widget, const TesseraRows *rows);
