/* Planes that a walk's steps are drawn into. */
#pragma once

#include "filters/walk/pen.h"
#include "kernels/walk/stroke.h"

/* Some steps of some walkers, listed on the device. */
typedef struct
{
  TrailArgs      args;
  TesseraBuffer *steps;
  gint64         before; /* steps in all earlier chunks */
} TesseraChunk;

/* It starts zeroed. */
typedef struct
{
  StrokeArgs     args;
  TesseraPlane  *ink, *top, *under;
  TesseraBuffer *weights;
  gdouble        pixels; /* that are looked at for a step */
} TesseraStrokes;

/* For the picture, as the style needs them. */
void tessera_strokes_init (TesseraStrokes *self, const TesseraJob *job, const TesseraPen *pen);
/* Only the ink, which always builds up, on a plane of another size. */
void tessera_strokes_init_ink (TesseraStrokes   *self,
                               const TesseraJob *job,
                               const TesseraPen *pen,
                               gint              width,
                               gint              height);
/* Draws the chunk's steps from `first` up to `end`, which are counted walker after walker. */
void tessera_strokes_draw (TesseraStrokes *self, const TesseraChunk *chunk, gint first, gint end);
void tessera_strokes_clear (TesseraStrokes *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraStrokes, tessera_strokes_clear)
