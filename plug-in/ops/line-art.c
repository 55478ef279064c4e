#include "ops/line-art.h"

#include "ops/histogram.h"
#include "ops/label-writer.h"
#include "ops/medians.h"
#include "ops/points.h"
#include "ops/separable.h"

#define WIDEST_MEASURED 256
#define WIDEST_CENTRED 5
#define MOST_MEASURED 15
#define ACROSS_STEP 0.25
/* A curve is drawn as straight pieces of about this length. */
#define PIECE 2.0
#define DIAGONAL_STEP 7

TesseraLineArt
tessera_line_art_fetch (const TesseraPlane *plane, TesseraPlane **copy)
{
  TesseraRect all = tessera_plane_get_rect (plane);

  /* The most of one tap is a copy. */
  tessera_buffer_replace (copy, tessera_filter_axis (plane, all,
                                                     (FilterArgs){ COMBINE_MOST, .slides = TRUE,
                                                                   .taps = 1, .spacing = 1 },
                                                     NULL, all, TESSERA_PLANE_SHARED_BYTES));
  return (TesseraLineArt){ tessera_buffer_fetch (*copy), all.width, all.height };
}

TesseraLabels
tessera_line_art_list_runs (const TesseraLineArt *self, gint least, gint most)
{
  TesseraLabelWriter writer
      = tessera_label_writer_new (&(TesseraRect){ 0, 0, self->width, self->height });
  guint8 spread = (guint8) (most - least);

  for (gint y = 0; y < self->height; y++)
    {
      const guint8 *row = self->opacity + (gsize) y * self->width;

      tessera_label_writer_begin_row (&writer);
      for (gint x = 0, left; x < self->width;)
        {
          while (x < self->width && (guint8) (row[x] - least) > spread)
            x++;
          for (left = x; x < self->width && (guint8) (row[x] - least) <= spread;)
            x++;
          tessera_label_writer_add (&writer, left, x, 1);
        }
    }
  return tessera_label_writer_finish (&writer, 1);
}

/* A row crosses most lines at a slant, so it is a little under the median. */
gdouble
tessera_runs_find_usual_width (const TesseraLabels *runs)
{
  guint64 counts[WIDEST_MEASURED] = { 0 };

  for (guint32 i = 1; i < runs->end; i++)
    counts[MIN (runs->runs[i].right - runs->runs[i].left, WIDEST_MEASURED - 1)]++;
  return tessera_histogram_find_share (&(TesseraHistogram){ counts, WIDEST_MEASURED }, 1, 0.4);
}

/* Adds up the opacity from a line's middle to its side, or to where the next line begins. */
static gdouble
sum_to_side (const TesseraLineArt *self, TesseraPoint middle, TesseraPoint way, gint *most)
{
  gdouble sum    = 0;
  gint    before = 255;

  for (gint step = 0; step * ACROSS_STEP < WIDEST_MEASURED; step++)
    {
      gint now = tessera_line_art_get (
          self, tessera_point_move (middle, way, (step + 0.5) * ACROSS_STEP));

      if (now == 0 || (before < *most / 2 && now > before))
        break;
      sum += now * ACROSS_STEP;
      *most  = MAX (*most, now);
      before = now;
    }
  return sum;
}

static TesseraPoint
find_across (const TesseraPoint *points, guint n, guint i)
{
  return tessera_point_turn (
      tessera_points_direction (points[MAX (i, 2) - 2], points[MIN (i + 2, n - 1)]));
}

void
tessera_line_art_centre (const TesseraLineArt *self, TesseraPoint *points, guint n, TesseraNib nib)
{
  g_autofree TesseraPoint *old = g_memdup2 (points, sizeof *points * n);

  for (guint i = 0; nib.width < WIDEST_CENTRED && i < n; i++)
    {
      TesseraPoint across = find_across (old, n, i);
      gint         most   = nib.opacity;
      gdouble      one    = sum_to_side (self, old[i], across, &most) / nib.opacity;
      gdouble      other
          = sum_to_side (self, old[i], tessera_point_negate (across), &most) / nib.opacity;

      /* Where another line meets it, it has no sides of its own. */
      if (one + other < 1.5 * nib.width + 0.5)
        points[i] = tessera_point_move (old[i], across, (one - other) / 2);
    }
}

TesseraNib
tessera_line_art_measure (const TesseraLineArt *self, const TesseraPoint *points, guint n)
{
  guint  count = MIN (n, MOST_MEASURED);
  gfloat widths[MOST_MEASURED], opacities[MOST_MEASURED];

  for (guint k = 0; k < count; k++)
    {
      guint        i      = (guint) ((2 * k + 1) * (guint64) n / (2 * (guint64) count));
      TesseraPoint across = find_across (points, n, i);
      gint         most   = 1;
      gdouble      sum    = sum_to_side (self, points[i], across, &most);

      sum += sum_to_side (self, points[i], tessera_point_negate (across), &most);
      widths[k]    = (gfloat) (sum / most);
      opacities[k] = (gfloat) most;
    }
  return (TesseraNib){ fmaxf (tessera_find_share (widths, NULL, count, 0.5), 1),
                       (gint) tessera_find_share (opacities, NULL, count, 0.5) };
}

/* The pixels that a straight piece may touch. */
static TesseraRect
bound_piece (const TesseraLineArt *self, TesseraPoint from, TesseraPoint to, TesseraNib nib)
{
  gdouble reach = nib.width / 2 + 0.5;
  gint    left  = (gint) fmax (fmin (from.x, to.x) - reach, 0),
       top      = (gint) fmax (fmin (from.y, to.y) - reach, 0);

  return (TesseraRect){ left, top,
                        (gint) fmin (fmax (from.x, to.x) + reach, self->width - 1) + 1 - left,
                        (gint) fmin (fmax (from.y, to.y) + reach, self->height - 1) + 1 - top };
}

static void
draw_piece (const TesseraLineArt *self, TesseraPoint from, TesseraPoint to, TesseraNib nib)
{
  TesseraPoint along  = tessera_points_direction (from, to);
  gdouble      length = tessera_points_distance (from, to), reach = nib.width / 2 + 0.5;
  TesseraRect  box = bound_piece (self, from, to, nib);

  for (gint y = box.y; y < box.y + box.height; y++)
    for (gint x = box.x; x < box.x + box.width; x++)
      {
        TesseraPoint pixel = { x + 0.5, y + 0.5 };
        gdouble      far   = tessera_points_dot (tessera_point_subtract (pixel, from), along);
        gdouble      away  = tessera_points_distance (
                  pixel, tessera_point_move (from, along, CLAMP (far, 0, length)));
        guint8 *own = &self->opacity[(gsize) y * self->width + x];

        *own = (guint8) MAX (*own, nib.opacity * MIN (reach - away, MIN (nib.width, 1)) + 0.5);
      }
}

static gint
count_pieces (const TesseraPoint *controls, TesseraNib nib)
{
  return 1 + (gint) (tessera_points_measure (controls, 4) / fmax (PIECE, nib.width / 4));
}

void
tessera_line_art_draw (const TesseraLineArt *self, const TesseraPoint *controls, TesseraNib nib)
{
  for (gint i = 0, pieces = count_pieces (controls, nib); i < pieces; i++)
    draw_piece (self, tessera_bezier_get_point (controls, (gdouble) i / pieces),
                tessera_bezier_get_point (controls, (i + 1.0) / pieces), nib);
}

void
tessera_line_art_move (const TesseraLineArt *self,
                       const TesseraPoint   *controls,
                       TesseraNib            nib,
                       const TesseraLineArt *to)
{
  for (gint i = 0, pieces = count_pieces (controls, nib); i < pieces; i++)
    {
      TesseraRect box
          = bound_piece (self, tessera_bezier_get_point (controls, (gdouble) i / pieces),
                         tessera_bezier_get_point (controls, (i + 1.0) / pieces), nib);

      for (gint y = box.y; y < box.y + box.height; y++)
        for (gint x = box.x; x < box.x + box.width; x++)
          {
            gsize at = (gsize) y * self->width + x;

            to->opacity[at]   = (guint8) MIN (to->opacity[at] + self->opacity[at], 255);
            self->opacity[at] = 0;
          }
    }
}

/* Lets a row's distances come from the row `before`, and from either side. */
static void
relax_row (guint16 *row, const guint16 *before, gint width)
{
  for (gint x = 0; x < width; x++)
    {
      gint slanted = MIN (before[MAX (x - 1, 0)], before[MIN (x + 1, width - 1)]) + DIAGONAL_STEP;

      row[x] = (guint16) MIN (row[x], MIN (before[x] + TESSERA_DISTANCE_STEP, slanted));
    }
  for (gint x = 1; x < width; x++)
    row[x] = (guint16) MIN (row[x], row[x - 1] + TESSERA_DISTANCE_STEP);
  for (gint x = width - 2; x >= 0; x--)
    row[x] = (guint16) MIN (row[x], row[x + 1] + TESSERA_DISTANCE_STEP);
}

guint16 *
tessera_line_art_find_distances (const TesseraLineArt *self, gint least, gint most)
{
  gsize    width = self->width, n = width * self->height;
  guint16 *distances = g_new0 (guint16, n);

  for (gsize i = 0; i < n; i++)
    distances[i] = self->opacity[i] >= least && self->opacity[i] <= most ? 0 : G_MAXUINT16;
  for (gint y = 0; y < self->height; y++)
    relax_row (distances + y * width, distances + MAX (y - 1, 0) * width, self->width);
  for (gint y = self->height - 2; y >= 0; y--)
    relax_row (distances + y * width, distances + (y + 1) * width, self->width);
  return distances;
}
