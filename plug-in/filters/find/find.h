/* The settings and return values of plug-in-tessera-find. */
#pragma once

#include "files/pictures/raster.h"
#include "filters/find/search.h"

typedef struct
{
  TesseraCommon common;
  gchar        *example_file, *model_file, *window;
  gdouble       min_score;
  gint          most;
  gdouble       min_scale, max_scale;
  gboolean      rotate;
  gdouble       overlap;
  gboolean      select;
  gchar        *csv, *summary_csv;
  gint          backdrop;
  TesseraColor  highlight;
  gboolean      root;
} TesseraFindSettings;

typedef struct
{
  gint    found;
  GArray *xs, *ys, *scores;
} TesseraFindReturns;

/* What the plan has worked out. */
typedef struct
{
  TesseraSearch search;
  TesseraRaster
          example; /* from a file; without pixels if it is the selection, or a model is used */
  GArray *model;   /* of doubles, or NULL */
} TesseraFindPlan;

/* A preview keeps the hits from `lowest` up, so that a slider can go there without a new search. */
typedef struct
{
  gdouble least; /* `min-score`, or what "auto" stands for */
  gdouble lowest, highest;
} TesseraScoreRange;

TesseraScoreRange tessera_find_get_scores (const TesseraFindSettings *settings);

extern const TesseraTable tessera_find_tables[];

/* The filter's `plan` and `run`. */
gboolean tessera_find_plan (TesseraJob *job, GError **error);
gboolean tessera_find_run (TesseraJob *job, GError **error);
