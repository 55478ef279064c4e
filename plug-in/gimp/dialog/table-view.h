/* Tables that are at hand as CSV text, with the buttons that copy and save them. */
#pragma once

#include "gimp/dialog/list.h"
#include "gimp/version.h"

/* Its owner sets the first four members, which must last as long as its widgets. */
typedef struct
{
  const TesseraFilter *filter;
  const gchar *const  *texts; /* of its first tables */
  guint                n;
  TesseraHandle        image; /* or TESSERA_NONE */

  GtkWidget         *widget, *buttons;
  GtkWidget         *saved; /* says where a table went */
  GtkWidget         *list;  /* of the first table, or NULL if its text is not one */
  const TesseraRows *rows;  /* in that list */
} TesseraTableView;

void tessera_table_view_init (TesseraTableView *self);
