/* A filter's dialog, and those of its parts that concern the image. */
#pragma once

#include "gimp/call.h"
#include "gimp/dialog/form.h"
#include "gimp/version.h"
#include "job/filter.h"
#include "runner/runner.h"

/* Returns TRUE for OK.  The runner keeps the device that the preview has opened. */
gboolean tessera_filter_dialog_run (TesseraCall *call, TesseraRunner *runner);

void tessera_side_files_recall (const TesseraFilter *filter,
                                TesseraSettings     *settings,
                                TesseraHandle        image);
void tessera_side_files_keep (const TesseraFilter   *filter,
                              const TesseraSettings *settings,
                              TesseraHandle          image);
/* Makes OK ask first.  It must come before the window runs. */
void tessera_side_files_guard (GtkWidget *window, TesseraForm *form);

/* Both do nothing for a filter that has no scale. */
void tessera_scale_offers_build (TesseraForm *form, TesseraHandle image, TesseraHandle drawable);
/* Stores a scale that the settings give with the image. */
void tessera_scale_offers_accept (const TesseraSettings *settings, TesseraHandle image);
