/* What the dialogs of filters that match pixels have in common. */
#pragma once

#include "gimp/dialog/custom/custom.h"
#include "match/match.h"

TesseraMatch *tessera_dialog_get_match (const TesseraDialog *dialog);

/* These three are for a TesseraCustom.  They add the histogram of levels, and sampling. */
void tessera_matching_build (TesseraDialog *dialog);
void tessera_matching_computed (TesseraDialog *dialog, const TesseraJob *job);
void tessera_matching_picked (TesseraDialog *dialog, const GArray *samples);

/* Makes the match that is set now the options string of a parameter, and starts anew. */
void tessera_matching_move_to (TesseraDialog *dialog, const gchar *name);
