/* A region's bounds on the preview, with handles by which it is resized and moved. */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "ops/regions.h"

/* It starts zeroed, and is not shown while its shape is of the kind TESSERA_SHAPE_NONE. */
typedef struct
{
  /* Set by the owner. */
  TesseraShape shape;
  TesseraGrid  grid;
  void (*dragged) (const TesseraShape *shape, gpointer data);
  gpointer data;

  gboolean is_held;
  gint     across, down;   /* the handle that is held: -1, 0 or 1 each way, from the middle */
  gdouble  grip_x, grip_y; /* from that handle to the pointer, so that it does not jump there */
} TesseraRegionFrame;

/* In all of these, `view` leads from the source's pixels to the widget's, where x and y are. */

void
tessera_region_frame_draw (const TesseraRegionFrame *self, cairo_t *cr, const cairo_matrix_t *view);
/* Returns whether there is a handle there. */
gboolean tessera_region_frame_grab (TesseraRegionFrame   *self,
                                    const cairo_matrix_t *view,
                                    gdouble               x,
                                    gdouble               y);
void     tessera_region_frame_drag (TesseraRegionFrame   *self,
                                    const cairo_matrix_t *view,
                                    gdouble               x,
                                    gdouble               y);
void     tessera_region_frame_release (TesseraRegionFrame *self);
