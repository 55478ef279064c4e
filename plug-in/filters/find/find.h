/* The settings and return values of plug-in-tessera-find, and the stages around its search. */
#pragma once

#include "files/pictures/raster.h"
#include "filters/find/hits.h"
#include "filters/find/search.h"
#include "job/job.h"

typedef struct
{
  TesseraCommon         common;
  gchar                *example_file, *model_file, *window;
  gdouble               min_score;
  gint                  most;
  gdouble               min_scale, max_scale;
  gboolean              rotate;
  gdouble               overlap;
  gboolean              select;
  gchar                *csv, *summary_csv;
  gint                  backdrop;
  TesseraColor          highlight;
  gboolean              root;
  TesseraRegionSettings regions;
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

/* Paints the job's result: each box in that colour, with its number. */
gboolean
tessera_boxes_draw (TesseraJob *job, const GArray *hits, const TesseraColor *color, GError **error);
/* Fills job->matches with the boxes. */
gboolean tessera_boxes_select (TesseraJob *job, const GArray *hits, GError **error);

gboolean tessera_example_is_cut_out (const TesseraSurface *example);
/* The example on the median colour of the job's area. */
TesseraBitmap *tessera_example_lay_on_ground (const TesseraSurface *example,
                                              const TesseraJob     *job,
                                              GError              **error);
