/* Lifts the strokes of a drawing off its paper.  docs/line-art.md defines it. */
#pragma once

#include "kernels/drawing/drawing.h"
#include "ops/plane.h"
#include "ops/source.h"

/* These are Line Art's parameters of the same names. */
typedef struct
{
  gint    channel;
  gdouble strength, softness, pressure;
  gint    stroke;
  gdouble smooth;
  gint    despeckle;
} TesseraLifting;

typedef struct
{
  TesseraPlane *rows; /* a float for each pixel of a row, and a row for each `cell` pixels */
  /* Like those, the level of which a pixel's darkness is a share.  On the page it is the paper's.
   * Elsewhere it is higher, so that the grain of a dark table is not made louder.
   */
  TesseraPlane *scales;
  TesseraPlane *on_page; /* a byte for each cell, which only the host has */
  gint          cell;
  gdouble       brightest;
} TesseraPaper;

/* What was learnt on the way, which the strokes' colours need. */
typedef struct
{
  TesseraPaper  paper;
  TesseraPlane *darkness;
  LiftArgs      lift;
} TesseraDrawing;

/* Returns the strokes' opacity, as bytes.  `learnt` may be NULL, which saves memory. */
TesseraPlane *tessera_drawing_lift (const TesseraSource  *source,
                                    const TesseraLifting *settings,
                                    TesseraDrawing       *learnt,
                                    GError              **error);

/* Its first stages.  `side` is as tessera_source_get_side () gives it. */
gboolean tessera_paper_find (TesseraPaper         *self,
                             const TesseraPlane   *tone,
                             gdouble               side,
                             const TesseraLifting *settings,
                             GError              **error);
/* Fills in `scales` and `on_page`, once it has the rest.  `paper` has a level for each cell. */
void tessera_paper_find_page (TesseraPaper *self, const TesseraPlane *paper);
/* Moves the samples that lie on the page to the front, and returns how many those are.  The host
 * has them, one from each square of `step` pixels.
 */
gsize tessera_paper_keep_samples (const TesseraPaper *self, const TesseraPlane *samples, gint step);
/* Fills in all of the arguments but the radius. */
void tessera_drawing_choose_levels (const Sample         *samples,
                                    gsize                 n,
                                    const TesseraLifting *settings,
                                    LiftArgs             *args);
