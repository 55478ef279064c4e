#include "filters/find/boxes.h"

#include <math.h>
#include <string.h>

#include "ops/numerals.h"
#include "ops/stencil.h"

/* A line is a pixel wide for each this many of the picture's side, so that it shows on a screen. */
#define SIDE_A_LINE 600.0

enum
{
  MARK_NOTHING,
  MARK_SHADE, /* inside a line, so that this shows on light things too */
  MARK_LINE,
  MARK_NUMERALS,
  N_MARKS = MARK_NUMERALS + TESSERA_NUMERAL_MARKS
};

typedef struct
{
  gint left, right;
} Interval;

/* The pixels of a row whose centres lie in the box, at least `depth` from its sides. */
static Interval
interval_in (const TesseraHit *hit, gdouble depth, const TesseraRect *bounds, gint y)
{
  gdouble cosine = cos (hit->angle * G_PI / 180), sine = sin (hit->angle * G_PI / 180);
  gdouble down = y + 0.5 - hit->y, left = bounds->x - hit->x, right = left + bounds->width;
  /* For each of the box's axes: how far x and y lead along it, and how far the box reaches. */
  const gdouble axes[2][3] = { { cosine, -sine * down, hit->width / 2 - depth },
                               { sine, cosine * down, hit->height / 2 - depth } };

  for (gint i = 0; i < 2; i++)
    {
      gdouble slope = fabs (axes[i][0]) < 1e-9 ? 1e-9 : axes[i][0];

      left  = fmax (left, -axes[i][1] / slope - axes[i][2] / fabs (slope));
      right = fmin (right, -axes[i][1] / slope + axes[i][2] / fabs (slope));
    }
  if (left >= right)
    return (Interval){ 0, 0 };
  return (Interval){ (gint) round (hit->x + left) - bounds->x,
                     (gint) round (hit->x + right) - bounds->x };
}

/* Marks what lies between two depths in the box. */
static void
mark_ring (const TesseraBitmap *plane, const TesseraHit *hit, gdouble from, gdouble to, guint8 mark)
{
  const TesseraRect *bounds = &plane->surface.bounds;
  TesseraRect        box    = tessera_hit_get_bounds (hit);
  gsize              bytes  = tessera_format_bytes (plane->surface.format);

  for (gint y = MAX (box.y - 1, bounds->y);
       y < MIN (box.y + box.height + 1, bounds->y + bounds->height); y++)
    {
      guint8  *row   = plane->pixels + (y - bounds->y) * plane->stride;
      Interval outer = interval_in (hit, from, bounds, y), inner = interval_in (hit, to, bounds, y);

      if (inner.left >= inner.right)
        inner = (Interval){ outer.right, outer.right };
      memset (row + outer.left * bytes, mark, (inner.left - outer.left) * bytes);
      memset (row + inner.right * bytes, mark, (outer.right - inner.right) * bytes);
    }
}

/* A number stands in the top left of its box.  It goes above a box that is turned, or is so small
 * that the number would hide it.
 */
static void
mark_number (TesseraNumerals   *numerals,
             const TesseraRect *area,
             const TesseraHit  *hit,
             guint              number,
             gdouble            line)
{
  gdouble wanted = MIN (MIN (hit->width, hit->height) / 5, 20 * line + 10);
  gint height = (gint) MAX (exp2 (round (2 * log2 (wanted)) / 2), TESSERA_LEAST_NUMERAL_HEIGHT + 1);
  TesseraRect place = tessera_numerals_measure (numerals, number, height, hit->x, hit->y);
  TesseraRect box   = tessera_hit_get_bounds (hit);

  if (hit->angle == 0 && 2 * place.height < hit->height && 3 * place.width < 2 * hit->width)
    {
      place.x = (gint) round (box.x + line);
      place.y = (gint) round (box.y + line);
    }
  else
    place.y = box.y - place.height + 2;
  place.x = MAX (place.x, area->x);
  place.y = MAX (place.y, area->y);
  tessera_numerals_write (numerals, number, height, &place);
}

gboolean
tessera_boxes_draw (TesseraJob *job, const GArray *hits, const TesseraColor *color, GError **error)
{
  g_autoptr (TesseraBitmap) plane
      = tessera_bitmap_new (&job->area, (TesseraFormat){ 8, 1 }, 1, error);
  g_autoptr (TesseraNumerals) numerals = NULL;
  const TesseraHit           *all      = (const TesseraHit *) hits->data;
  gdouble                     line     = job->previews ? job->shrink
                                                       : fmax (round (sqrt (tessera_job_pixels (job)) / SIDE_A_LINE), 1);
  TesseraColor colors[N_MARKS] = { [MARK_SHADE] = { { 0, 0, 0, 0.4 } }, [MARK_LINE] = *color };

  if (! plane)
    return FALSE;
  numerals = tessera_numerals_new (plane, MARK_NUMERALS);
  for (guint i = 0; i < hits->len; i++)
    mark_ring (plane, &all[i], line, 2 * line, MARK_SHADE);
  for (guint i = 0; i < hits->len; i++)
    mark_ring (plane, &all[i], 0, line, MARK_LINE);
  for (guint i = 0; i < hits->len; i++)
    mark_number (numerals, &job->area, &all[i], i + 1, line);
  for (gint mark = MARK_NUMERALS; mark < N_MARKS; mark++)
    colors[mark] = tessera_numerals_get_color (mark - MARK_NUMERALS);
  return tessera_stencil_paint_colors (job, plane, colors, N_MARKS, error);
}

gboolean
tessera_boxes_select (TesseraJob *job, const GArray *hits, GError **error)
{
  g_autoptr (TesseraBitmap) plane = tessera_bitmap_new (&job->area, job->matches->format, 1, error);

  if (! plane)
    return FALSE;
  /* All bits set are white in integers, and have to be put right in floats. */
  for (guint i = 0; i < hits->len; i++)
    mark_ring (plane, &g_array_index (hits, TesseraHit, i), 0, G_MAXINT, 0xff);
  for (gsize i = 0; plane->surface.format.depth == 32 && i < (gsize) tessera_job_pixels (job); i++)
    ((guint32 *) plane->pixels)[i] &= tessera_float_to_bits (1);
  job->matches->write (job->matches, &job->area, plane->pixels, plane->stride);
  return TRUE;
}
