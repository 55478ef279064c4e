/* The Batch dialog: the files on the left, and the chosen filter's own controls on the right. */
#pragma once

#include "batch/settings.h"
#include "gimp/dialog/window.h"

#define TESSERA_BATCH_TITLE N_ ("Tessera Batch")

/* Lets the user change the call's settings, and returns TRUE for OK. */
gboolean tessera_batch_dialog_run (const TesseraCall *call);
