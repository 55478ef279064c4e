/* The window that shows a batch's progress, and then its table and the files that failed. */
#pragma once

#include "batch/batch.h"
#include "gimp/dialog/table-view.h"

/* Its owner sets the settings, and the rest starts zeroed.  It appears when it is first needed. */
typedef struct
{
  const TesseraBatchSettings *settings;

  GtkWidget       *dialog, *content, *status, *bar;
  gboolean         stopped;
  TesseraTableView view;
  GHashTable      *pictures; /* the path of each page's result, or NULL */
} TesseraBatchWindow;

/* Lets the window answer the user, and returns FALSE once they have pressed Stop. */
gboolean tessera_batch_window_show_progress (TesseraBatchWindow *self, guint finished, guint total);

/* As a listener hears it. */
void tessera_batch_window_note_picture (TesseraBatchWindow *self,
                                        const gchar        *file,
                                        guint               page,
                                        const gchar        *path);

/* Shows the outcome until the user closes it.  `report` has a line for each failure and notice,
 * and `printed` has the rows for which no file was named.
 */
void tessera_batch_window_finish (TesseraBatchWindow       *self,
                                  const TesseraBatchCounts *counts,
                                  const gchar              *report,
                                  const gchar              *printed);
