/* Shows the rows of a table: first the columns that it declares as shown, and then the other
 * figures that have a label.  A heading sorts them.
 */
#pragma once

#include "gimp/dialog/list-model.h"

/* Hears the index of a row, or -1 for none. */
typedef void (*TesseraRowFunc) (gint row, gpointer data);

/* `chosen` may be NULL. */
GtkWidget *tessera_list_new (TesseraRowFunc chosen, gpointer data);
/* The rows must last until it has been filled again.  `own_colors` is NULL if their colours are
 * sRGB. */
void
tessera_list_fill (GtkWidget *list, const TesseraRows *rows, const TesseraEncoding *own_colors);
/* Selects a row, if it is listed. */
void tessera_list_choose (GtkWidget *list, guint row);
/* The row that is selected, or -1. */
gint tessera_list_get_chosen (GtkWidget *list);
/* Which of the rows is in that place. */
guint tessera_list_get_row (GtkWidget *list, guint place);
