/* A job's figures under the preview: a summary, lists of its tables, and Copy. */
#pragma once

#include "gimp/dialog/list.h"

typedef struct
{
  GtkWidget     *widget;                  /* empty for a filter without figures */
  GtkWidget     *texts, *summary, *scale; /* the first holds the others, and Copy */
  GPtrArray     *lists;                   /* for each table, a tree view or NULL */
  GPtrArray     *tables;                  /* the TesseraRows that are shown, or NULL */
  TesseraLabels *labels;                  /* of the first of those, or NULL */
  GtkWidget     *beside_lists;            /* the box that they are in, which has room for more */
  gboolean       has_lists;               /* that are always shown */
  GtkWidget     *regions;                 /* holds the list that has a row for each, or is NULL */
} TesseraFigures;

void tessera_figures_init (TesseraFigures      *self,
                           const TesseraFilter *filter,
                           TesseraBoxFunc       chosen,
                           gpointer             data);
/* With NULL, the old figures are greyed, since they no longer hold. */
void tessera_figures_show (TesseraFigures *self, const TesseraJob *job);
/* Chooses the row of the object that has that pixel. */
void tessera_figures_choose_row_at (TesseraFigures *self, gint x, gint y);
void tessera_figures_clear (TesseraFigures *self);

/* The summary and the first rows of each list, for a message.  NULL if there is neither. */
gchar *tessera_figures_describe (const TesseraFilter *filter, const TesseraResults *results);
