/* Slides a pattern over each level of a pyramid. */
#pragma once

#include "filters/find/hits.h"
#include "filters/find/pattern.h"

typedef struct
{
  TesseraWindow window;
  gboolean      for_model;
  gdouble       min_scale, max_scale;
  TesseraRect   area;   /* that is searched, in the source */
  TesseraPoint  anchor; /* every level of an example has a window centred here, in the area */
} TesseraSearch;

/* Roughly, seconds of one core.  It is 0 if the window fits the area at none of the scales. */
gdouble tessera_search_estimate (const TesseraSearch *self);

typedef struct
{
  GArray *hits;  /* TesseraHit, sorted */
  gfloat  least; /* their score; it is raised if more than `most` reach it */
  guint   most;
} TesseraCandidates;

/* Adds every window whose centre is selected, and whose score is high enough. */
gboolean tessera_search_run (const TesseraSearch  *self,
                             const TesseraSource  *source,
                             TesseraPyramid       *pyramid,
                             const TesseraPattern *pattern,
                             gdouble               share,
                             TesseraCandidates    *found,
                             GError              **error);
