/* Asks where a table is to go, and writes it there. */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "gimp/version.h"
#include "job/filter.h"

/* Returns the CSV text of the filter's table with that index. */
typedef gchar *(*TesseraTableTextFunc) (guint table, gpointer data);

/* The user chooses one of the filter's first `n` tables, and is offered a file beside the image's.
 * `image` may be TESSERA_NONE.  Returns a sentence on where it went, or NULL.
 */
gchar *tessera_save_table (GtkWidget           *parent,
                           const TesseraFilter *filter,
                           guint                n,
                           TesseraHandle        image,
                           TesseraTableTextFunc get_text,
                           gpointer             data);

/* Adds the buttons Save Table and Copy.  Both functions are given `data`. */
void tessera_table_buttons_add (GtkWidget *box,
                                gboolean   expand,
                                GCallback  save,
                                GCallback  copy,
                                gpointer   data);
