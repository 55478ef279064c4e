/* What one filter's dialog has beyond its declared parameters.  A filter
 * without a panel gets a plain dialog.
 */
#pragma once

#include "gimp/dialog/form.h"
#include "gimp/dialog/preview.h"

typedef struct TesseraPanel TesseraPanel;

typedef struct
{
  const TesseraPanel *panel;
  TesseraForm        *form;
  TesseraEncoding     encoding; /* of the drawable */
  TesseraPreview      preview;
  GtkWidget          *window;
  GtkWidget          *figures; /* a box under the preview; greyed while they are stale */
  GtkWidget          *summary;
  GtkWidget          *table; /* the panel's own */
  gchar              *copy;  /* the figures, for the clipboard */
} TesseraDialog;

/* Any of the functions may be NULL. */
struct TesseraPanel
{
  const gchar *filter;
  gboolean     close_up;       /* the preview starts at 100% */
  gint         preview_height; /* if not the usual one */
  const gchar *click;          /* what a click in the preview does */

  /* Adds widgets, and may change the settings that the dialog starts with. */
  void (*build) (TesseraDialog *dialog);
  /* Follows each change of the settings. */
  void (*adjust) (TesseraDialog *dialog);
  void (*picked) (TesseraDialog *dialog, const TesseraColor *seen);
  /* The figures in a line or two. */
  gchar *(*summarize) (const TesseraFilter *filter, const TesseraResults *results);
  void (*tabulate) (TesseraDialog *dialog, const TesseraJob *job);
  void (*accepted) (TesseraDialog *dialog);
};

extern const TesseraPanel tessera_count_panel, tessera_palette_panel;

const TesseraPanel *tessera_panel_find (const TesseraFilter *filter);

/* For panels. */

gdouble tessera_result_named (const TesseraFilter  *filter,
                              const TesseraResults *results,
                              const gchar          *name);
/* The nearest colour that the drawable's pixels can have. */
TesseraColor tessera_dialog_round (const TesseraDialog *dialog, const TesseraColor *seen);
