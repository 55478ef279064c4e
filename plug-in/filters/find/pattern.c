#include "filters/find/pattern.h"

#include <math.h>

/* An example is scaled to the area of a square with this side.  Six cells show its shape, and
 * forgive the detail in which two coins or two cells differ.
 */
#define EXAMPLE_SIDE 48
/* People select a thing tightly, and its outline is what tells it best.  So this part of a
 * selection's size is taken in all round.
 */
#define SURROUNDINGS 0.1
/* Enlarging a small example more than this costs time, and shows nothing new. */
#define MOST_ENLARGED 2.5
/* The root mean square of a flat example's blocks is below this.  Noise of one level has 0.05. */
#define FLAT 0.08

/* A whole number of cells, and at least a block. */
static gint
in_cells (gdouble pixels)
{
  return MAX ((gint) round (pixels / USUAL_CELL), USUAL_BLOCK) * USUAL_CELL;
}

TesseraWindow
tessera_window_of_example (gint width, gint height, gboolean has_surroundings, gboolean rotate)
{
  gdouble side         = sqrt ((gdouble) width * height),
          more         = has_surroundings ? 2 * SURROUNDINGS * side : 0;
  gdouble       step   = fmax ((side + more) / EXAMPLE_SIDE, 1 / MOST_ENLARGED);
  gint          across = in_cells ((width + more) / step), down = in_cells ((height + more) / step);
  TesseraWindow self     = { width, height, step, across, down, across, down, 1 };
  gint          diagonal = (gint) ceil (hypot (across, down));

  if (! rotate)
    return self;
  /* By whole cells on each side, so that the upright example keeps its blocks. */
  self.room_width += TESSERA_ROUND_UP (diagonal - self.room_width, 2 * USUAL_CELL);
  self.room_height += TESSERA_ROUND_UP (diagonal - self.room_height, 2 * USUAL_CELL);
  self.turns = TESSERA_TURNS;
  return self;
}

TesseraWindow
tessera_window_of_model (gint width, gint height)
{
  return (TesseraWindow){ width, height, 1, width, height, width, height, 1 };
}

gint
tessera_window_count_weights (const TesseraWindow *self)
{
  return (self->room_width / USUAL_CELL - 1) * (self->room_height / USUAL_CELL - 1) * USUAL_VALUES;
}

gdouble
tessera_window_get_angle (const TesseraWindow *self, gint turn)
{
  return 360.0 * turn / self->turns;
}

/* Whether the block at that place of the room lies in the turned box, but for half a cell. */
static gboolean
is_in_box (const TesseraWindow *window, gdouble angle, gint left, gint top)
{
  gdouble x = left + USUAL_CELL - window->room_width / 2.0;
  gdouble y = top + USUAL_CELL - window->room_height / 2.0;

  return 2 * fabs (x * cos (angle) - y * sin (angle)) < window->across - USUAL_CELL + 0.01
         && 2 * fabs (x * sin (angle) + y * cos (angle)) < window->down - USUAL_CELL + 0.01;
}

/* The level has a cell to spare on each side of the room, so that no gradient is of its border. */
static TesseraLevel
level_around (const TesseraWindow *window, const TesseraRect *box, gdouble angle)
{
  gint width = window->room_width + 2 * USUAL_CELL, height = window->room_height + 2 * USUAL_CELL;
  gdouble x = -width * window->step / 2, y = -height * window->step / 2;

  return (TesseraLevel){ width,
                         height,
                         box->x + box->width / 2.0 + x * cos (angle) - y * sin (angle),
                         box->y + box->height / 2.0 + x * sin (angle) + y * cos (angle),
                         window->step,
                         window->step,
                         angle };
}

/* Returns the norm of the descriptor. */
static gdouble
add_turn (TesseraPattern      *self,
          const TesseraWindow *window,
          TesseraPyramid      *pyramid,
          const TesseraRect   *box,
          gint                 turn)
{
  TesseraLevel level
      = level_around (window, box, tessera_window_get_angle (window, turn) * G_PI / 180);
  gint       stride = tessera_pyramid_get_stride (pyramid), spare = USUAL_CELL / stride;
  gint       rows     = tessera_pyramid_count_blocks (pyramid, level.height);
  BlockShape shape    = tessera_pyramid_get_shape (pyramid, &level, rows);
  gsize      row_size = tessera_blocks_get_row_size (&shape);
  g_autoptr (TesseraBuffer) blocks
      = tessera_buffer_new (pyramid->device, rows * row_size, TESSERA_BUFFER_SHARED);
  gdouble squares = 0;

  tessera_pyramid_describe (pyramid, &level, &shape, rows, blocks);
  tessera_buffer_fetch (blocks);
  for (gint top = 0; top + 2 * USUAL_CELL <= window->room_height; top += USUAL_CELL)
    for (gint left = 0; left + 2 * USUAL_CELL <= window->room_width; left += USUAL_CELL)
      if (is_in_box (window, level.angle, left, top))
        {
          Part          part   = { left / stride, top / stride };
          const gfloat *values = (const gfloat *) (blocks->host + (part.row + spare) * row_size)
                                 + part.column + spare;

          for (gint k = 0; k < USUAL_VALUES; k++)
            part.weights[k] = values[(gsize) k * shape.pitch];
          squares += values[(gsize) USUAL_VALUES * shape.pitch];
          g_array_append_val (self->parts, part);
        }

  self->firsts[turn + 1] = (gint) self->parts->len;
  for (gint p = self->firsts[turn]; p < self->firsts[turn + 1] && squares > 0; p++)
    for (gint k = 0; k < USUAL_VALUES; k++)
      g_array_index (self->parts, Part, p).weights[k] /= (gfloat) sqrt (squares);
  return sqrt (squares);
}

gboolean
tessera_pattern_from_example (TesseraPattern      *self,
                              const TesseraWindow *window,
                              TesseraPyramid      *pyramid,
                              const TesseraRect   *box,
                              GError             **error)
{
  self->parts = g_array_new (FALSE, FALSE, sizeof (Part));
  self->norm  = (gfloat) add_turn (self, window, pyramid, box, 0);
  for (gint turn = 1; turn < window->turns; turn++)
    add_turn (self, window, pyramid, box, turn);
  return tessera_device_check (pyramid->device, error)
         && (self->norm >= FLAT * sqrt (self->firsts[1])
             || tessera_fail (
                 error,
                 _ ("The example is flat: it has no edges to look for. Include the object's outline and a little of its background.")));
}

gboolean
tessera_pattern_from_picture (TesseraPattern       *self,
                              const TesseraWindow  *window,
                              const TesseraSurface *picture,
                              TesseraDevice        *device,
                              GError              **error)
{
  TesseraPyramid pyramid = { .root = TRUE };
  TesseraSource  source
      = { picture, .area = picture->bounds, .device = device, .progress = &(TesseraProgress){ 0 } };
  guint64  first = device->n_made;
  gboolean success
      = tessera_pyramid_hold (&pyramid, &source, 1, error)
        && tessera_pattern_from_example (self, window, &pyramid, &picture->bounds, error);

  tessera_device_free_buffers (device, first);
  return success;
}

void
tessera_pattern_from_model (TesseraPattern      *self,
                            const TesseraWindow *window,
                            const gdouble       *weights)
{
  gint across = window->room_width / USUAL_CELL - 1, down = window->room_height / USUAL_CELL - 1;

  self->parts = g_array_new (FALSE, FALSE, sizeof (Part));
  /* Row by row, since the blocks of one row are then read while they are in the cache. */
  for (gint row = 0; row < down; row++)
    for (gint column = 0; column < across; column++)
      {
        Part part = { column, row };

        for (gint k = 0; k < USUAL_VALUES; k++)
          part.weights[k] = (gfloat) weights[(column * down + row) * USUAL_VALUES + k];
        g_array_append_val (self->parts, part);
      }
  self->firsts[1] = (gint) self->parts->len;
  self->bias      = (gfloat) weights[tessera_window_count_weights (window)];
}

void
tessera_pattern_clear (TesseraPattern *self)
{
  g_clear_pointer (&self->parts, g_array_unref);
}
