/* Lifts the strokes of a drawing off its paper. */
#pragma once

#include "filters/ink/paper.h"
#include "kernels/ink/drawing.h"

/* What was learnt on the way, which the strokes' colours need.  It starts zeroed. */
typedef struct
{
  TesseraPaper  paper;
  TesseraPlane *darkness;
  LiftArgs      lift;
} TesseraDrawing;

/* Returns the strokes' opacity, as bytes. */
TesseraPlane *tessera_drawing_lift (TesseraDrawing *self, TesseraJob *job, GError **error);
void          tessera_drawing_clear (TesseraDrawing *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraDrawing, tessera_drawing_clear)
