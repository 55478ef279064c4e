/* What a filter's dialog may add to the controls, preview and figures that its
 * declaration gives it.  Only the files in this folder know filters by name.
 */
#pragma once

#include "gimp/dialog/canvas.h"
#include "gimp/dialog/form.h"
#include "gimp/version.h"
#include "job/job.h"
#include "match/match.h"

/* What those additions can see of their dialog. */
typedef struct
{
  TesseraForm    *form;
  TesseraEncoding encoding; /* of the drawable */
  TesseraHandle   image;
  GtkWidget      *under_preview, *beside_lists; /* boxes */
  GtkWidget      *presets;                      /* their menu */
  GtkWidget      *levels, *sizes;               /* the histograms that they may add */
  GtkWidget      *slider, *button;
  TesseraCanvas  *canvas;
  GtkWidget      *choices, *choices_label;         /* the row that says what was chosen */
  gchar          *chosen;                          /* the same as options, or NULL */
  GtkWidget      *cells_row, *cells, *cells_label; /* the histogram of a column, and its name */
  const gchar    *column;
  TesseraHandle   drawable;
} TesseraDialog;

/* Any of the functions may be NULL. */
typedef struct
{
  const gchar *filter;
  /* Adds widgets, and may change the settings that the dialog starts with. */
  void (*build) (TesseraDialog *dialog);
  void (*computed) (TesseraDialog *dialog, const TesseraJob *job);
  void (*accepted) (TesseraDialog *dialog);
  /* These two need no dialog.  One comes before Repeat, and one after each run from the menu. */
  void (*repeat) (TesseraSettings *settings, TesseraHandle image);
  void (*applied) (const TesseraSettings *settings, TesseraHandle image);

  const gchar *click; /* what a click in the preview does */
  void (*picked) (TesseraDialog *dialog, const GArray *samples);
} TesseraCustom;

extern const TesseraCustom tessera_count_custom, tessera_palette_custom, tessera_objects_custom,
    tessera_walk_custom, tessera_find_custom;

/* For most filters, this is one that adds nothing. */
const TesseraCustom *tessera_custom_find (const TesseraFilter *filter);

/* The nearest colour that the drawable's pixels can have. */
TesseraColor tessera_dialog_round (const TesseraDialog *dialog, const TesseraColor *seen);

/* One colour gets some room around it, or keeps the tolerance.  Several get what
 * holds them all.  `samples` are TesseraColor, as filters see them.
 */
void
tessera_match_fit (TesseraMatch *match, const GArray *samples, const TesseraEncoding *encoding);

TesseraColor tessera_colors_average (const GArray *colors);

TesseraMatch *tessera_dialog_get_match (const TesseraDialog *dialog);

/* Add buttons that start a region, and show its handles on the preview. */
void tessera_regions_build (TesseraDialog *dialog);
void tessera_regions_computed (TesseraDialog *dialog, const TesseraJob *job);

/* Add a list of the channels that can be measured, and the histogram that tells the positives. */
void tessera_intensities_build (TesseraDialog *dialog);
void tessera_intensities_computed (TesseraDialog *dialog, const TesseraJob *job);

/* Add a row that says what was chosen from the picture. */
void tessera_choices_build (TesseraDialog *dialog);
void tessera_choices_computed (TesseraDialog *dialog, const TesseraJob *job);
/* Makes those choices the settings, without telling the form. */
void tessera_choices_take (TesseraDialog *dialog);

/* These three are for a TesseraCustom.  They add the histogram of levels, and sampling. */
void tessera_matching_build (TesseraDialog *dialog);
void tessera_matching_computed (TesseraDialog *dialog, const TesseraJob *job);
void tessera_matching_picked (TesseraDialog *dialog, const GArray *samples);

/* Makes the match that is set now the options string of a parameter, and starts anew. */
void tessera_matching_move_to (TesseraDialog *dialog, const gchar *name);
