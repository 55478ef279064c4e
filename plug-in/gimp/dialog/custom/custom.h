/* What a filter's dialog may add to the controls, preview and figures that its
 * declaration gives it.  Only the files in this folder know filters by name.
 */
#pragma once

#include "gimp/call.h"
#include "gimp/dialog/custom/dialog.h"
#include "match/match.h"

/* Any of the functions may be NULL. */
typedef struct
{
  const gchar *filter;
  /* Puts editors in place of fields that would show the command's words.  In Batch, which has no
   * picture, `dialog` is NULL.
   */
  void (*build_editors) (TesseraForm *form, TesseraDialog *dialog);
  /* Adds other widgets, and may change the settings that the dialog starts with. */
  void (*build) (TesseraDialog *dialog);
  void (*accepted) (TesseraDialog *dialog);
  /* These two need no dialog.  They come before and after each run from the menu. */
  void (*begin) (const TesseraCall *call);
  void (*applied) (const TesseraSettings *settings, TesseraHandle image);
} TesseraCustom;

extern const TesseraCustom tessera_count_custom, tessera_palette_custom, tessera_objects_custom,
    tessera_walk_custom, tessera_find_custom, tessera_flats_custom;

/* For most filters, this is one that adds nothing. */
const TesseraCustom *tessera_custom_find (const TesseraFilter *filter);

/* Gets the TesseraColor under a click or a stroke, as filters see them. */
typedef void (*TesseraPickedFunc) (TesseraDialog *dialog, const GArray *samples);

/* The tool that samples colours.  It lasts as long as the dialog. */
TesseraTool tessera_picker_new (TesseraDialog *dialog, TesseraPickedFunc picked);

/* One colour gets some room around it, or keeps the tolerance.  Several get what
 * holds them all.
 */
void
tessera_match_fit (TesseraMatch *match, const GArray *samples, const TesseraEncoding *encoding);

TesseraColor tessera_colors_average (const GArray *colors);

TesseraMatch *tessera_dialog_get_match (const TesseraDialog *dialog);

/* The region's shape and place, and its handles on the preview.  `dialog` may be NULL. */
void tessera_regions_build (TesseraForm *form, TesseraDialog *dialog);

/* Adds a picture of each preset, from data/thumbnails. */
void tessera_thumbnails_build (TesseraDialog *dialog);

/* Adds a row that says what was chosen from the picture. */
void tessera_choices_build (TesseraDialog *dialog);
/* Makes those choices the settings, without telling the form. */
void tessera_choices_take (TesseraDialog *dialog);

/* Adds that row, and the histogram of levels. */
void tessera_matching_build (TesseraDialog *dialog);
void tessera_matching_picked (TesseraDialog *dialog, const GArray *samples);
/* Adds a button that makes the present match the value of a parameter, and starts anew. */
void tessera_matching_offer_move (TesseraDialog *dialog, const gchar *name, const gchar *tooltip);

/* The rest is for Count Objects.  For the first two, `dialog` may be NULL. */

/* The list of the channels that are measured. */
void tessera_intensities_build (TesseraForm *form, TesseraDialog *dialog);
/* The lists of conditions for keeping objects and for positives, each with a histogram. */
void tessera_conditions_build (TesseraForm *form, TesseraDialog *dialog);
/* The limits of size in the unit, and their histogram. */
void tessera_sizes_build (TesseraDialog *dialog);
/* Draws the objects on the preview. */
void tessera_sketch_build (TesseraDialog *dialog);
/* The tools above the preview, of which the first corrects the objects. */
void tessera_corrections_build (TesseraDialog *dialog);
