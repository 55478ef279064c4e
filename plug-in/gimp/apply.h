/* Runs a filter on a drawable. */
#pragma once

#include "gimp/call.h"
#include "runner/runner.h"

/* Unless a script is calling, a new image gets a window.  On an error nothing has changed. */
gboolean tessera_apply (TesseraCall *call, TesseraRunner *runner, GError **error);
