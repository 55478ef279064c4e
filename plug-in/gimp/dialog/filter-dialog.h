/* A filter's dialog. */
#pragma once

#include "gimp/apply.h"
#include "gimp/dialog/window.h"

/* Lets the user change `settings`, and returns TRUE for OK.  The image stays as
 * it is.  The runner keeps the device that the preview has opened.
 */
gboolean tessera_filter_dialog_run (const TesseraCall   *call,
                                    const TesseraFilter *filter,
                                    TesseraSettings     *settings,
                                    TesseraHandle        image,
                                    TesseraHandle        drawable,
                                    TesseraRunner       *runner);

/* Shows an outcome's figures in a message, if no new layer bears them. */
void tessera_tell_figures (const TesseraFilter   *filter,
                           const TesseraSettings *settings,
                           const TesseraOutcome  *outcome);
