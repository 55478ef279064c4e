/* A job's figures beside the preview: a summary with the warnings, and lists of its tables. */
#pragma once

#include "gimp/dialog/list.h"
#include "gimp/version.h"

typedef struct
{
  /* Set by the owner. */
  const TesseraFilter *filter;
  TesseraHandle        image, drawable;
  TesseraRowFunc       chosen; /* hears of a row of a first table whose rows have boxes */
  gpointer             data;

  GtkWidget        *head, *tables;
  GtkWidget        *summary, *warning, *warning_text, *scale;
  GtkWidget        *buttons, *saved, *histogram; /* NULL for a filter that has no use for them */
  GPtrArray        *lists;                       /* for each table, a tree view or NULL */
  const TesseraJob *job;                         /* whose figures are shown, or NULL */
} TesseraFigures;

void tessera_figures_init (TesseraFigures *self);
/* The job must last until another is shown.  With NULL, the old figures are greyed, since they no
 * longer hold.
 */
void tessera_figures_show (TesseraFigures *self, const TesseraJob *job);
/* The text has the command's names for parameters.  An empty one takes the warning away. */
void tessera_figures_warn (const TesseraFigures *self, const gchar *text);
void tessera_figures_clear (TesseraFigures *self);

/* The summary and the first rows of each list, for a message.  NULL if there is neither. */
gchar *tessera_figures_describe (const TesseraFilter *filter, const TesseraResults *results);
