/* A filter's dialog, as the additions in this folder see it. */
#pragma once

#include "gimp/dialog/figures.h"
#include "gimp/dialog/form.h"
#include "gimp/dialog/panes.h"
#include "gimp/dialog/preview.h"

typedef struct
{
  TesseraForm    *form;
  TesseraEncoding encoding; /* of the drawable */
  TesseraHandle   image, drawable;
  TesseraPreview  preview;
  TesseraFigures  figures;
  TesseraPanes    panes;
  GtkWidget      *tool_bar, *over_form; /* boxes above the preview, and under the presets */
  GtkWidget      *presets;              /* their menu */
  GtkWidget      *hint;                 /* in the tool bar, or NULL */

  const TesseraJob *job;        /* of the last preview, or NULL */
  gboolean          is_current; /* the settings are still those of that job */
  gboolean          holds_view; /* choosing a row does not move the preview */
  GHookList         watchers;
} TesseraDialog;

/* Calls `computed` after each preview.  `free_data`, which may be NULL, is called with the dialog's
 * end. */
void tessera_dialog_watch (TesseraDialog *self,
                           GHookFunc      computed,
                           gpointer       data,
                           GDestroyNotify free_data);
/* Says above the preview what the mouse does there. */
void tessera_dialog_set_hint (TesseraDialog *self, const gchar *text);
/* The nearest colour that the drawable's pixels can have. */
TesseraColor tessera_dialog_round (const TesseraDialog *dialog, const TesseraColor *seen);
