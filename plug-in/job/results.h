/* All that a job gives besides its picture. */
#pragma once

#include "base/output-file.h"
#include "job/filter.h"
#include "job/polylines.h"
#include "ops/histogram.h"
#include "ops/labels.h"
#include "ops/regions.h"

typedef struct
{
  TesseraReturns  *returns; /* the filter's own struct */
  GPtrArray       *tables;  /* TesseraRows, for each of the filter's tables */
  GPtrArray       *files;   /* TesseraOutputFile: side files, not yet in place */
  TesseraLabels   *labels;  /* or NULL.  Each is the number of a row of the first table, from 1. */
  TesseraPolylines path;    /* if the plan traces */
  gchar           *title;   /* a name for the result's layer, if not the filter's */
  GString *chosen; /* an option for each setting that was left to Tessera, each after a space */

  /* For a dialog; each may be left empty. */
  gchar           *scale; /* a sentence on the scale that was used */
  TesseraHistogram histogram;
  gdouble          from, to;   /* the part of it that was taken; infinite for an open end */
  TesseraHistogram sizes;      /* of the things that it found */
  gint             least_size; /* of those that it kept */
  const gchar     *column;     /* of the first table, on which a limit can be dragged */
  TesseraHistogram cells;      /* of that column */
  gdouble          cells_from, cells_to;
  TesseraShape     region; /* that was examined, or that a grid divides */
} TesseraResults;

void tessera_results_init (TesseraResults *self, const TesseraJob *job);
/* Of side files that were not committed, nothing is left. */
void tessera_results_clear (TesseraResults *self);
/* Hands them over, and leaves `self` cleared. */
TesseraResults tessera_results_steal (TesseraResults *self);

/* Puts the side files in place. */
gboolean tessera_results_commit_files (TesseraResults *self, GError **error);
