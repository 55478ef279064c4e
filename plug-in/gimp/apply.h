/* Runs a filter on a drawable. */
#pragma once

#include "gimp/version.h"
#include "runner/runner.h"

typedef struct
{
  TesseraHandle  drawable; /* that holds the result, or TESSERA_NONE */
  gchar         *device;
  TesseraResults results;
} TesseraOutcome;

/* Unless a script is calling, a new image gets a window.  On an error nothing has changed. */
gboolean tessera_apply (const TesseraFilter   *filter,
                        const TesseraSettings *settings,
                        TesseraHandle          image,
                        TesseraHandle          drawable,
                        TesseraRunner         *runner,
                        GimpRunMode            run_mode,
                        TesseraOutcome        *outcome,
                        GError               **error);

void tessera_outcome_clear (TesseraOutcome *outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraOutcome, tessera_outcome_clear)

GimpPDBStatusType tessera_status_of (const GError *error);
