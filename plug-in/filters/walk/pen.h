/* A walk's settings in the pixels of its canvas. */
#pragma once

#include "filters/walk/walk.h"

#define TESSERA_WIDEST_STROKE 500
#define TESSERA_LONGEST_STEP 1000

typedef struct
{
  TrailArgs trail; /* but for a chunk's own members */
  gint64    steps; /* in the list, for each walker */
  gdouble   length, width;
  gboolean  looks_ahead; /* it is guided or confined, so that each step depends on the one before */
  gboolean  plots;       /* it marks whole pixels of the lattice, and draws no strokes */
} TesseraPen;

/* The job need only have its settings and its area. */
TesseraPen tessera_pen_of (const TesseraJob *job);
/* The pixels that are looked at to draw one step. */
gdouble tessera_pen_count_pixels (const TesseraPen *pen);
