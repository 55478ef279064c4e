/* Draws and selects the boxes of hits. */
#include "filters/find/find.h"

#include <math.h>
#include <string.h>

#include "ops/overlay.h"

/* A line is a pixel wide for each this many of the picture's side, so that it shows on a screen. */
#define SIDE_A_LINE 600.0

enum
{
  MARK_NOTHING,
  MARK_SHADE, /* inside a line, so that this shows on light things too */
  MARK_LINE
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
mark_ring (const TesseraBitmap *marks, const TesseraHit *hit, gdouble from, gdouble to, guint8 mark)
{
  const TesseraRect *bounds = &marks->surface.bounds;
  TesseraRect        box    = tessera_hit_get_bounds (hit);
  gsize              bytes  = tessera_format_bytes (marks->surface.format);

  for (gint y = MAX (box.y - 1, bounds->y);
       y < MIN (box.y + box.height + 1, bounds->y + bounds->height); y++)
    {
      guint8  *row   = marks->pixels + (y - bounds->y) * marks->stride;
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
mark_number (TesseraOverlay    *overlay,
             const TesseraRect *area,
             const TesseraHit  *hit,
             guint              number,
             gdouble            line)
{
  gdouble wanted = MIN (MIN (hit->width, hit->height) / 5, 20 * line + 10);
  gint height = (gint) MAX (exp2 (round (2 * log2 (wanted)) / 2), TESSERA_LEAST_NUMBER_HEIGHT + 1);
  g_autofree gchar *text  = g_strdup_printf ("%u", number);
  TesseraRect       place = tessera_overlay_place_text (overlay, text, height, hit->x, hit->y);
  TesseraRect       box   = tessera_hit_get_bounds (hit);

  if (hit->angle == 0 && 2 * place.height < hit->height && 3 * place.width < 2 * hit->width)
    {
      place.x = (gint) round (box.x + line);
      place.y = (gint) round (box.y + line);
    }
  else
    place.y = box.y - place.height + 2;
  place.x = MAX (place.x, area->x);
  place.y = MAX (place.y, area->y);
  tessera_overlay_write_text (overlay, text, height, &place);
}

gboolean
tessera_boxes_draw (TesseraJob *job, const GArray *hits, const TesseraColor *color, GError **error)
{
  g_auto (TesseraOverlay) overlay
      = { .colors = { [MARK_SHADE] = { { 0, 0, 0, 0.4 } }, [MARK_LINE] = *color } };
  const TesseraHit *all  = (const TesseraHit *) hits->data;
  gdouble           line = job->preview.shrink
                               ? job->preview.shrink
                               : fmax (round (sqrt (tessera_job_pixels (job)) / SIDE_A_LINE), 1);

  if (! tessera_overlay_init (&overlay, &job->source.area, error))
    return FALSE;
  for (guint i = 0; i < hits->len; i++)
    mark_ring (overlay.marks, &all[i], line, 2 * line, MARK_SHADE);
  for (guint i = 0; i < hits->len; i++)
    mark_ring (overlay.marks, &all[i], 0, line, MARK_LINE);
  for (guint i = 0; i < hits->len; i++)
    mark_number (&overlay, &job->source.area, &all[i], i + 1, line);
  return tessera_overlay_paint (&overlay, &job->source, &job->result, error);
}

gboolean
tessera_boxes_select (TesseraJob *job, const GArray *hits, GError **error)
{
  g_autoptr (TesseraBitmap) marks
      = tessera_bitmap_new (&job->source.area, job->matches->format, error);

  if (! marks)
    return FALSE;
  /* All bits set are white in integers, and have to be put right in floats. */
  for (guint i = 0; i < hits->len; i++)
    mark_ring (marks, &g_array_index (hits, TesseraHit, i), 0, G_MAXINT, 0xff);
  for (gsize i = 0; marks->surface.format.depth == 32 && i < (gsize) tessera_job_pixels (job); i++)
    ((guint32 *) marks->pixels)[i] &= tessera_float_to_bits (1);
  job->matches->write (job->matches, &job->source.area, marks->pixels, marks->stride);
  return TRUE;
}
