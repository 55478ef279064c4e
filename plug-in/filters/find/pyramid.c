#include "filters/find/pyramid.h"

#include <math.h>

#include "ops/dense-hog.h"

#define BLOCK_SIDE (USUAL_CELL * USUAL_BLOCK)

gboolean
tessera_pyramid_hold (TesseraPyramid      *self,
                      const TesseraSource *source,
                      gdouble              share,
                      GError             **error)
{
  const TesseraRect *area  = &source->area;
  HoldArgs           args  = { area->x, area->y, area->width };
  gint               depth = tessera_source_depth (source);
  gdouble            white = tessera_white (depth), held_white;
  TesseraTotals      peak  = { 0 };
  TesseraPass        pass = { &tessera_kernel_find_peak, .totals = &peak, .skips_selection = TRUE };

  /* A camera of 12 bits fills a sixteenth of a file's range, and floats may be of any size. */
  if (depth > 8 && ! self->for_model)
    {
      if (! tessera_source_read (source, &pass, share / 2, error))
        return FALSE;
      white = fmax (tessera_bits_to_float (peak.most), 1e-20);
    }

  self->device = source->device;
  self->planes = source->pixels->format.channels < 3 ? 1 : 3;

  self->factors = tessera_dense_factors_new (self->device, USUAL_CELL, USUAL_BLOCK);
  /* OpenCV rounds each level of its pyramid to 8 bits. */
  held_white = self->for_model && depth == 8 ? 255 : 255 * (self->planes == 1 ? 256 : 4);
  self->unit = (gfloat) (255 / held_white);

  self->copies[0]
      = tessera_plane_new (self->device, area->width, area->height, TESSERA_PLANE_FLOATS);
  args.gain   = (gfloat) (held_white / white);
  args.ground = (gfloat) (white / 2);
  pass        = (TesseraPass){
           &tessera_kernel_find_hold, &args, { [BUFFER_A] = self->copies[0] }, .skips_selection = TRUE
  };
  return tessera_source_read (source, &pass, share / 2, error);
}

gint
tessera_pyramid_get_stride (const TesseraPyramid *self)
{
  return self->for_model ? USUAL_CELL : USUAL_CELL / 2;
}

gint
tessera_pyramid_count_blocks (const TesseraPyramid *self, gint pixels)
{
  return (pixels - BLOCK_SIDE) / tessera_pyramid_get_stride (self) + 1;
}

BlockShape
tessera_pyramid_get_shape (const TesseraPyramid *self, const TesseraLevel *level, gint ring)
{
  gint across = tessera_pyramid_count_blocks (self, level->width);

  /* The last work item of a row of windows scores a whole packet of them. */
  return (BlockShape){
    .halves       = ! self->for_model,
    .centers      = ! self->for_model,
    .cell         = USUAL_CELL,
    .block        = USUAL_BLOCK,
    .bins         = USUAL_BINS,
    .votes_in_row = tessera_dense_count_votes (level->width),
    .across       = across,
    .pitch
    = TESSERA_ROUND_UP (across + SCORE_PACKET_ON (self->device->tuning.gpu_shape), ROW_MARGIN),
    .ring = ring,
  };
}

gsize
tessera_blocks_get_row_size (const BlockShape *shape)
{
  return sizeof (gfloat) * (USUAL_VALUES + shape->centers) * shape->pitch;
}

/* Interpolation skips pixels once a step is 2 or more, and fine texture then turns into noise.  A
 * model was trained on just that, but for an example a halved copy is taken.
 */
static guint
choose_copy (TesseraPyramid *self, gdouble step)
{
  guint halvings = 0;

  for (; ! self->for_model && step >= 2; step /= 2, halvings++)
    {
      const TesseraPlane *last = self->copies[halvings];

      if (MIN (last->width, last->height) < 4)
        break;
      if (self->copies[halvings + 1])
        continue;
      self->copies[halvings + 1] = tessera_plane_new (self->device, (last->width + 1) / 2,
                                                      (last->height + 1) / 2, TESSERA_PLANE_FLOATS);
      tessera_plane_compute (
          &tessera_kernel_find_halve, &(HalveArgs){ self->planes }, 4,
          TESSERA_PLANES ([BUFFER_IN] = last, [BUFFER_OUT] = self->copies[halvings + 1]));
    }
  return halvings;
}

static gint64
to_fixed (gdouble place)
{
  return llround (ldexp (place, WARP_BITS));
}

static Warp
warp_of (const TesseraLevel *level, guint halvings)
{
  gdouble shrink = ldexp (1, -(gint) halvings);
  gdouble cosine = cos (level->angle) * shrink, sine = sin (level->angle) * shrink;
  gdouble x_by_column = cosine * level->step_x, y_by_column = sine * level->step_x;
  gdouble x_by_row = -sine * level->step_y, y_by_row = cosine * level->step_y;

  return (Warp){
    to_fixed (level->x * shrink + (x_by_column + x_by_row - 1) / 2),
    to_fixed (level->y * shrink + (y_by_column + y_by_row - 1) / 2),
    to_fixed (x_by_column),
    to_fixed (y_by_column),
    to_fixed (x_by_row),
    to_fixed (y_by_row),
  };
}

void
tessera_pyramid_describe (TesseraPyramid     *self,
                          const TesseraLevel *level,
                          const BlockShape   *shape,
                          gint                rows,
                          TesseraBuffer      *blocks)
{
  guint               halvings = choose_copy (self, level->step_x);
  const TesseraPlane *held     = self->copies[halvings];
  gint  stride = tessera_pyramid_get_stride (self), height = (rows - 1) * stride + BLOCK_SIDE;
  gsize size = 2 * sizeof (gfloat) * shape->votes_in_row * height;
  /* That light is on the left and dark on the right tells an example from much else. */
  LevelArgs args
      = { self->planes, { self->root, ! self->for_model, USUAL_BINS, shape->votes_in_row },
          held->width,  held->height,
          self->unit,   warp_of (level, halvings) };

  tessera_buffer_reserve (&self->votes, self->device, size, TESSERA_BUFFER_SCRATCH);
  tessera_device_launch_spans (
      self->device,
      &(TesseraLaunch){ &tessera_kernel_find_vote, .args = &args,
                        .domain  = { .y             = shape->first_row * stride,
                                     .width         = level->width,
                                     .height        = height,
                                     .source_width  = level->width,
                                     .source_height = level->height },
                        .buffers = { [BUFFER_IN] = held, [BUFFER_B] = self->votes } });
  tessera_dense_sum_blocks (shape, rows, self->factors, self->votes, blocks);
}
