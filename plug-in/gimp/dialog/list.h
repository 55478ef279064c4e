/* Shows the rows of a table, in the columns that it declares as shown.  A heading sorts them. */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "job/job.h"

/* More would keep the dialog from answering while they are filled in. */
#define TESSERA_MOST_ROWS_LISTED 5000

/* Hears the box of the row that is chosen, if the table has boxes.  It is empty for none. */
typedef void (*TesseraBoxFunc) (const TesseraRect *box, gpointer data);

GtkWidget *tessera_list_new (const TesseraTable *table, TesseraBoxFunc chosen, gpointer data);
/* The rows must last until it has been filled again.  `own_colors` is NULL if their colours are
 * sRGB. */
void
tessera_list_fill (GtkWidget *list, const TesseraRows *rows, const TesseraEncoding *own_colors);
/* Selects a row, if it is listed. */
void tessera_list_choose (GtkWidget *list, guint row);
/* Which of the rows is in that place. */
guint tessera_list_get_row (GtkWidget *list, guint place);
