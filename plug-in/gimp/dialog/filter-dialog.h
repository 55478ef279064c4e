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

/* Suits the last values to this image, as its dialog would. */
void tessera_filter_prepare_repeat (const TesseraFilter *filter,
                                    TesseraSettings     *settings,
                                    TesseraHandle        image);
/* Follows a run from the menu.  It shows the figures in a message if no layer's name has them. */
void tessera_filter_finish (const TesseraFilter   *filter,
                            const TesseraSettings *settings,
                            TesseraHandle          image,
                            const TesseraOutcome  *outcome);
