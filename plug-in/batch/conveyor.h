/* Moves a batch's files through reading, computing and writing.
 *
 * PNG files are decoded ahead and encoded behind on a pool of threads.  The
 * device, GIMP and the table are used by the caller's thread alone, in order.
 */
#pragma once

#include "batch/batch.h"
#include "batch/outputs.h"
#include "batch/table.h"

/* A call that has been accepted. */
typedef struct
{
  const TesseraBatchHost *host;
  const TesseraListener  *listener;
  TesseraRecipe           recipe;
  TesseraOutputs          outputs;
  TesseraTable           *table; /* or NULL */
  gboolean                prints;
  gboolean                overwrite;
  gchar                  *layer;
  GPtrArray              *inputs; /* of this shard */
} TesseraBatch;

gboolean tessera_conveyor_run (TesseraBatch *batch, TesseraTally *tally, GError **error);
