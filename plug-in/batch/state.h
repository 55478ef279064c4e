/* A batch whose call has been accepted, and the scheduler that runs it. */
#pragma once

#include "batch/batch.h"
#include "batch/outputs.h"
#include "batch/side-records.h"
#include "batch/table.h"

typedef struct
{
  const TesseraLoader   *loader;
  const TesseraListener *listener;
  TesseraChain           chain;
  TesseraOutputs         outputs;
  GPtrArray             *inputs; /* of this shard */
  TesseraPages           pages;
  gint                   band;
  gboolean               overwrite;

  GPtrArray    *tables;  /* for each of the filter's, its TesseraBatchTable or NULL */
  gboolean      prints;  /* the first table goes to the listener */
  TesseraLayout printed; /* in this layout */
  gchar        *layer;

  TesseraSideRecords *side_records; /* NULL if no file is written */
  gchar *measured_with; /* a text with all that rows and side files depend on, but the input */
  gchar *drawn_with;    /* likewise, for pictures */
  gchar *any_record;    /* one with the settings of the rows */

  /* The stack whose pages are being drawn, and the one stretch that they all get. */
  const TesseraBatchInput *stack;
  TesseraStretch           stretch;
} TesseraBatch;

gboolean tessera_scheduler_run (TesseraBatch *batch, TesseraBatchCounts *counts, GError **error);
