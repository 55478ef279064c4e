/* All that a job gives besides its picture. */
#pragma once

#include "base/output-file.h"
#include "job/filter.h"
#include "job/polylines.h"
#include "job/scale.h"
#include "ops/histogram.h"
#include "ops/labels.h"
#include "ops/regions.h"

/* What a preview gives in place of pixels, if its plan says that the dialog draws it. */
typedef struct
{
  /* Each label is the number of a row of the first table, from 1.  In `things`, what was rejected
   * has the label 0.  The other two may be zeroed.
   */
  TesseraLabels  things, grown, part;
  TesseraRegions regions;
} TesseraSketch;

typedef struct
{
  TesseraReturns  *returns;           /* the filter's own struct */
  GPtrArray       *tables;            /* TesseraRows, for each of the filter's tables */
  GPtrArray       *files;             /* TesseraOutputFile: side files, not yet in place */
  TesseraPolylines path;              /* if the plan traces */
  gchar           *title;             /* a name for the result's layer, if not the filter's */
  gboolean         has_opaque_source; /* it would hide a result that goes under it */
  GString *chosen; /* an option for each setting that was left to Tessera, each after a space */

  /* For a dialog; each may be left empty. */
  gchar           *scale; /* a sentence on the scale that was used */
  TesseraHistogram histogram;
  gdouble          from, to;   /* the part of it that was taken; infinite for an open end */
  TesseraHistogram sizes;      /* of the things that it found */
  gint             least_size; /* of those that it kept */
  TesseraRows     *unkept;     /* the first table before conditions rejected rows of it; or NULL */
  TesseraSketch    sketch;
  GArray      *idle_edits; /* the index of each correction that has changed nothing, as a guint */
  TesseraRuler ruler;
  TesseraShape region; /* that was examined, or that a grid divides */
} TesseraResults;

void tessera_results_init (TesseraResults *self, const TesseraJob *job);
/* Of side files that were not committed, nothing is left. */
void tessera_results_clear (TesseraResults *self);
/* Hands them over, and leaves `self` cleared. */
TesseraResults tessera_results_steal (TesseraResults *self);

/* Puts the side files in place. */
gboolean tessera_results_commit_files (TesseraResults *self, GError **error);
