#include "gimp/dialog/region-frame.h"

#include <math.h>

#include "gimp/dialog/widgets.h"

/* In pixels of the screen, from a handle's middle. */
#define HANDLE_SHOWN 4
#define HANDLE_GRABBED 8
#define LEAST_SIDE 4
/* A finer grid is not drawn while it is dragged. */
#define MOST_CELLS_DRAWN 2000

static TesseraShape
on_screen (const TesseraShape *shape, const cairo_matrix_t *view)
{
  return (TesseraShape){ shape->kind, view->x0 + shape->left * view->xx,
                         view->y0 + shape->top * view->yy, shape->width * view->xx,
                         shape->height * view->yy };
}

static void
trace (cairo_t *cr, const TesseraShape *shape)
{
  cairo_save (cr);
  cairo_translate (cr, shape->left, shape->top);
  cairo_scale (cr, shape->width, shape->height);
  cairo_new_sub_path (cr);
  if (shape->kind == TESSERA_SHAPE_ELLIPSE)
    cairo_arc (cr, 0.5, 0.5, 0.5, 0, 2 * G_PI);
  else
    cairo_rectangle (cr, 0, 0, 1, 1);
  cairo_restore (cr);
}

static void
stroke (cairo_t *cr)
{
  tessera_stroke_with_rim (cr, &(TesseraColor){ { 1, 1, 1 } }, 1);
  cairo_new_path (cr);
}

/* The preview has the outlines as they were computed.  These show where they are being dragged. */
void
tessera_region_frame_draw (const TesseraRegionFrame *self, cairo_t *cr, const cairo_matrix_t *view)
{
  TesseraShape shown = on_screen (&self->shape, view);
  gint         cells = self->grid.rows * self->grid.columns;

  if (! shown.kind)
    return;
  if (self->is_held)
    trace (cr, &shown);
  for (gint i = 0; self->is_held && cells <= MOST_CELLS_DRAWN && i < cells; i++)
    {
      TesseraShape cell = tessera_grid_get_cell (&self->grid, &shown, i / self->grid.columns,
                                                 i % self->grid.columns);

      trace (cr, &cell);
    }
  for (gint down = 0; down <= 2; down++)
    for (gint across = 0; across <= 2; across++)
      cairo_rectangle (cr, round (shown.left + shown.width * across / 2) - HANDLE_SHOWN + 0.5,
                       round (shown.top + shown.height * down / 2) - HANDLE_SHOWN + 0.5,
                       2 * HANDLE_SHOWN - 1, 2 * HANDLE_SHOWN - 1);
  stroke (cr);
}

gboolean
tessera_region_frame_grab (TesseraRegionFrame   *self,
                           const cairo_matrix_t *view,
                           gdouble               x,
                           gdouble               y)
{
  TesseraShape shown = on_screen (&self->shape, view);

  if (! shown.kind)
    return FALSE;
  x -= shown.left + shown.width / 2;
  y -= shown.top + shown.height / 2;
  self->across  = (gint) round (CLAMP (2 * x / shown.width, -1, 1));
  self->down    = (gint) round (CLAMP (2 * y / shown.height, -1, 1));
  self->grip_x  = x - self->across * shown.width / 2;
  self->grip_y  = y - self->down * shown.height / 2;
  self->is_held = fabs (self->grip_x) <= HANDLE_GRABBED && fabs (self->grip_y) <= HANDLE_GRABBED;
  return self->is_held;
}

/* Along one axis, moves the side that is held to `place`. */
static void
move_side (gint side, gdouble place, gdouble *start, gdouble *length)
{
  gdouble end = *start + *length;

  if (side < 0)
    *start = fmin (round (place), end - LEAST_SIDE);
  else if (side > 0)
    end = fmax (round (place), *start + LEAST_SIDE);
  *length = end - *start;
}

void
tessera_region_frame_drag (TesseraRegionFrame   *self,
                           const cairo_matrix_t *view,
                           gdouble               x,
                           gdouble               y)
{
  TesseraShape *shape = &self->shape;

  x = (x - self->grip_x - view->x0) / view->xx;
  y = (y - self->grip_y - view->y0) / view->yy;
  move_side (self->across, x, &shape->left, &shape->width);
  move_side (self->down, y, &shape->top, &shape->height);
  if (self->across == 0 && self->down == 0)
    {
      shape->left = round (x - shape->width / 2);
      shape->top  = round (y - shape->height / 2);
    }
}

void
tessera_region_frame_release (TesseraRegionFrame *self)
{
  if (self->is_held)
    self->dragged (&self->shape, self->data);
  self->is_held = FALSE;
}
