/* Moves a batch's pages through reading, computing and writing.
 *
 * Files are decoded ahead and encoded behind on a pool of threads.  The device,
 * GIMP and the tables are used by the caller's thread alone, in order.
 */
#pragma once

#include "batch/state.h"

gboolean tessera_scheduler_run (TesseraBatch *batch, TesseraBatchCounts *counts, GError **error);
