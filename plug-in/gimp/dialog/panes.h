/* Divides a filter's window between the preview, the settings and the tables.  The user can drag
 * the dividers, and the sizes are kept for each filter.
 */
#pragma once

#include "gimp/dialog/toolkit.h"

/* Of the texts in the pane beside the preview, in pixels. */
#define TESSERA_SIDE_TEXT_WIDTH 330

typedef struct
{
  /* Set by the owner. */
  const gchar *name;
  GtkWidget   *preview, *head, *settings; /* the head stays in sight above the settings */
  GtkWidget   *tables;                    /* or NULL */
  gboolean     has_long_table;

  GtkWidget *widget;
  GtkWidget *tabs; /* which a long table shares with the settings on a small screen; or NULL */
} TesseraPanes;

void tessera_panes_init (TesseraPanes *self);
/* Gives the window its size, and keeps all sizes when it is answered. */
void tessera_panes_attach (TesseraPanes *self, GtkWidget *window);
void tessera_panes_show_tables (const TesseraPanes *self);
