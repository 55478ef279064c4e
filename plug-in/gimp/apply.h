/* Runs a filter on a drawable. */
#pragma once

#include "gimp/call.h"
#include "runner/runner.h"

/* Unless a script is calling, a new image gets a window.  On an error nothing has changed. */
gboolean tessera_apply (TesseraCall *call, TesseraRunner *runner, GError **error);

/* The image's file, as the column `file` has it. */
gchar *tessera_image_name_for_table (TesseraHandle image);
