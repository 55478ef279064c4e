/* What the batch procedures of both GIMPs do. */
#pragma once

#include <libgimp/gimp.h>

#include "batch/batch.h"

#define TESSERA_BATCH_LABEL N_ ("_Batch...")
#define TESSERA_BATCH_BLURB \
  N_ ("Measure or filter a whole folder of pictures, and collect the figures in a table")

extern const TesseraSchema tessera_batch_returns;

/* Shows the dialog, and stores the answers in `settings`.  FALSE is Cancel. */
typedef gboolean (*TesseraAskFunc) (TesseraSettings *settings, gpointer data);

/* `ask` is called in the interactive mode only.  Returns NULL on an error. */
TesseraReturns *tessera_batch_call (TesseraSettings *settings,
                                    TesseraAskFunc   ask,
                                    gpointer         data,
                                    GimpRunMode      run_mode,
                                    GError         **error);

/* Of the procedure that the command calls, which is in no menu. */
#define TESSERA_SERVE_BLURB "Internal: answers the command tessera"

gboolean tessera_serve_command (GError **error);
