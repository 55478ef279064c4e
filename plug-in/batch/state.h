/* A batch whose call has been accepted. */
#pragma once

#include "batch/batch.h"
#include "batch/outputs.h"
#include "batch/resume-index.h"

typedef struct
{
  const TesseraLoader   *loader;
  const TesseraListener *listener;
  TesseraSteps           steps;
  TesseraOutputs         outputs;
  GPtrArray             *inputs; /* of this shard */
  TesseraPages           pages;
  gint                   band;
  gboolean               overwrite;

  GPtrArray *indexes; /* for each table, its TesseraResumeIndex or NULL */
  gboolean   prints;  /* the first table goes to the listener */
  gchar     *layer;

  TesseraRecords *records; /* NULL if no file is written */
  gchar *measured_with;    /* the digest of all that rows and side files depend on, but the input */
  gchar *drawn_with;       /* likewise, for pictures */
} TesseraBatch;
