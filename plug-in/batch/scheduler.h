/* Moves a batch's files through reading, computing and writing.
 *
 * PNG files are decoded ahead and encoded behind on a pool of threads.  The
 * device, GIMP and the tables are used by the caller's thread alone, in order.
 */
#pragma once

#include "batch/batch.h"
#include "batch/outputs.h"
#include "batch/resume-index.h"

/* A call that has been accepted. */
typedef struct
{
  const TesseraLoader   *loader;
  const TesseraListener *listener;
  TesseraSteps           steps;
  TesseraOutputs         outputs;
  GPtrArray             *indexes; /* for each table, its TesseraResumeIndex or NULL */
  gboolean               prints;  /* the first table goes to the listener */
  gboolean               overwrite;
  gchar                 *layer;
  GPtrArray             *inputs; /* of this shard */
} TesseraBatch;

gboolean tessera_scheduler_run (TesseraBatch *batch, TesseraTally *tally, GError **error);
