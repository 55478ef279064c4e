/* The settings of line art, and the stages that make it. */
#pragma once

#include "job/job.h"
#include "kernels/ink/drawing.h"
#include "ops/plane.h"

typedef enum
{
  TESSERA_SOURCE_DRAWING,
  TESSERA_SOURCE_PHOTO
} TesseraInkSource;

typedef struct
{
  TesseraCommon common;
  gint          source, channel;
  gdouble       strength, softness, pressure;
  gint          stroke;
  gdouble       smooth, detail, blacks;
  gint          despeckle;
  gdouble       weight;
  gint          close_gaps;
  TesseraColor  ink;
  gboolean      keep_color;
  gint          backdrop;
} TesseraInkSettings;

typedef struct
{
  TesseraPlane *rows; /* a float for each pixel of a row, and a row for each `cell` pixels */
  gint          cell;
  gdouble       brightest;
} TesseraPaper;

gboolean
tessera_paper_find (TesseraPaper *self, TesseraJob *job, const TesseraPlane *tone, GError **error);

/* What was learnt on the way, which the strokes' colours need.  It starts zeroed. */
typedef struct
{
  TesseraPaper  paper;
  TesseraPlane *darkness;
  LiftArgs      lift;
} TesseraDrawing;

/* Returns the strokes' opacity, as bytes. */
TesseraPlane *tessera_drawing_lift (TesseraDrawing *self, TesseraJob *job, GError **error);

/* Fills in all of the arguments but the radius. */
void tessera_thresholds_choose (const Sample             *samples,
                                gsize                     n,
                                const TesseraInkSettings *settings,
                                LiftArgs                 *args);

/* Returns their opacity, as bytes. */
TesseraPlane *tessera_photo_draw (TesseraJob *job, GError **error);

#define TESSERA_WIDEST_GAP 100
#define TESSERA_MOST_WEIGHT 10

/* Bridges the gaps of up to that many pixels. */
void tessera_lines_close_gaps (TesseraPlane *opacity, gint gap);
/* Adds that many pixels to each side, or takes them away.  It replaces the plane. */
void tessera_lines_change_weight (TesseraPlane **opacity, gdouble weight);

/* `drawing` is zeroed for a photograph. */
gboolean tessera_lines_paint (TesseraJob           *job,
                              const TesseraPlane   *opacity,
                              const TesseraDrawing *drawing,
                              GError              **error);
