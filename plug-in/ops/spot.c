#include "ops/spot.h"

#include <math.h>
#include <string.h>

#include "ops/histogram.h"
#include "ops/medians.h"

/* A spot's peak is at least so many standard deviations of the ground above that. */
#define LEAST_CONTRAST 3.0
/* The square of the length along which the picture's edge cuts a disc is at most about so many
 * times the area of its half or its quarter.  A strip of brighter background along the edge has
 * more.
 */
#define CUT_OF_DISC 6.0
/* While holes are filled, this marks the ground that is reached from the window's edge. */
#define OUTSIDE (TESSERA_SPOT_INSIDE + 1)

static gsize
count_pixels (const TesseraSpot *self)
{
  return (gsize) self->window.width * self->window.height;
}

/* The mean of the 3 by 3 pixels around each.  What is taken or is no number has no part in that. */
static gfloat *
smooth_channel (const TesseraSpot *self, const guint8 *pixels, TesseraFormat format, gint channel)
{
  gint    width = self->window.width, height = self->window.height;
  gfloat *means = g_new0 (gfloat, count_pixels (self));

  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < width; x++)
      {
        gdouble sum = 0, n = 0;

        for (gint v = MAX (y - 1, 0); v < MIN (y + 2, height); v++)
          for (gint u = MAX (x - 1, 0); u < MIN (x + 2, width); u++)
            {
              gsize  at = (gsize) v * width + u;
              gfloat sample
                  = tessera_get_fraction (pixels, format.depth, at * format.channels + channel);

              if (self->marks[at] == TESSERA_SPOT_GROUND && isfinite (sample))
                sum += sample, n++;
            }
        means[(gsize) y * width + x] = n > 0 ? (gfloat) (sum / n) : 0;
      }
  return means;
}

static gdouble
find_median_of_ground (const TesseraSpot *self, const gfloat *numbers)
{
  g_autofree gfloat *ground = g_new (gfloat, count_pixels (self));
  gsize              n      = 0;

  for (gsize i = 0; i < count_pixels (self); i++)
    if (self->marks[i] == TESSERA_SPOT_GROUND)
      ground[n++] = numbers[i];
  return tessera_median_of (ground, n);
}

/* How far each pixel's colour lies from the ground's, in the direction of the chosen pixel's. */
static gfloat *
measure_heights (const TesseraSpot *self, const TesseraSurface *surface, gsize chosen)
{
  gsize              stride  = self->window.width * tessera_format_bytes (surface->format);
  g_autofree guint8 *pixels  = g_malloc0 (stride * self->window.height);
  gfloat            *heights = g_new0 (gfloat, count_pixels (self));

  surface->read (surface, &self->window, pixels, stride);
  for (gint channel = 0; channel < (surface->format.channels < 3 ? 1 : 3); channel++)
    {
      g_autofree gfloat *means  = smooth_channel (self, pixels, surface->format, channel);
      gdouble            ground = find_median_of_ground (self, means);

      for (gsize i = 0; i < count_pixels (self); i++)
        heights[i] += (gfloat) CLAMP ((means[i] - ground) * (means[chosen] - ground), -1e30, 1e30);
    }
  return heights;
}

/* The standard deviation, from the steps between pixels whose smoothing has none in common.  A
 * ground of two colours, as at the rim of a dish, is thus no noise.
 */
static gdouble
measure_noise (const TesseraSpot *self, const gfloat *heights)
{
  g_autofree gfloat *steps = g_new0 (gfloat, count_pixels (self));

  for (gsize i = 3; i < count_pixels (self); i++)
    steps[i] = fabsf (heights[i] - heights[i - 3]);
  return TESSERA_DEVIATION_OVER_MEDIAN * find_median_of_ground (self, steps) / G_SQRT2;
}

/* Puts the pixels beside one in `found`, and returns how many there are. */
static gint
list_neighbors (const TesseraSpot *self, gsize at, gsize found[4])
{
  gsize width = self->window.width;
  gint  n     = 0;

  if (at % width > 0)
    found[n++] = at - 1;
  if (at % width < width - 1)
    found[n++] = at + 1;
  if (at >= width)
    found[n++] = at - width;
  if (at + width < count_pixels (self))
    found[n++] = at + width;
  return n;
}

/* A click on a spot's flank must give the same outline as one on its top. */
static gsize
climb (const TesseraSpot *self, const gfloat *heights, gsize at)
{
  for (gsize from = G_MAXSIZE, around[4]; from != at;)
    for (gint i = list_neighbors (self, from = at, around); i-- > 0;)
      if (self->marks[around[i]] == TESSERA_SPOT_GROUND && heights[around[i]] > heights[at])
        at = around[i];
  return at;
}

/* Gives `mark` to the ground that is reached from `start`.  With `heights`, it stays above `least`.
 */
static void
flood (const TesseraSpot *self, gsize start, guint8 mark, const gfloat *heights, gfloat least)
{
  g_autoptr (GArray) waiting = NULL;

  if (self->marks[start] != TESSERA_SPOT_GROUND)
    return;
  waiting            = g_array_append_val (g_array_new (FALSE, FALSE, sizeof start), start);
  self->marks[start] = mark;
  for (gsize next = 0, around[4]; next < waiting->len; next++)
    for (gint i = list_neighbors (self, g_array_index (waiting, gsize, next), around); i-- > 0;)
      if (self->marks[around[i]] == TESSERA_SPOT_GROUND
          && (! heights || heights[around[i]] > least))
        {
          self->marks[around[i]] = mark;
          g_array_append_val (waiting, around[i]);
        }
}

/* A spot may be cut by the picture's edge, but not by that of a window within the picture. */
static gboolean
runs_out (const TesseraSpot *self, const TesseraRect *bounds)
{
  const TesseraRect *window = &self->window;
  gdouble            inside = 0, cut = 0;

  for (gint y = 0; y < window->height; y++)
    for (gint x = 0; x < window->width; x++)
      if (self->marks[(gsize) y * window->width + x] == TESSERA_SPOT_INSIDE)
        {
          inside++;
          cut += x == 0 || y == 0 || x == window->width - 1 || y == window->height - 1;
          if ((x == 0 && window->x > 0) || (y == 0 && window->y > 0)
              || (x == window->width - 1 && window->x + window->width < bounds->width)
              || (y == window->height - 1 && window->y + window->height < bounds->height))
            return TRUE;
        }
  return 3 * inside > (gdouble) count_pixels (self)
         || (cut > self->longest_cut && cut * cut > CUT_OF_DISC * inside);
}

/* Ground that the spot shuts in with the help of other objects is no hole of it. */
static void
fill_holes (const TesseraSpot *self)
{
  for (gsize at = 0, around[4]; at < count_pixels (self); at++)
    {
      gint     n       = list_neighbors (self, at, around);
      gboolean is_open = n < 4;

      while (n-- > 0)
        is_open |= self->marks[around[n]] == TESSERA_SPOT_TAKEN;
      if (is_open)
        flood (self, at, OUTSIDE, NULL, 0);
    }
  for (gsize at = 0; at < count_pixels (self); at++)
    if (self->marks[at] != TESSERA_SPOT_TAKEN)
      self->marks[at] = self->marks[at] == OUTSIDE ? TESSERA_SPOT_GROUND : TESSERA_SPOT_INSIDE;
}

gboolean
tessera_spot_find (const TesseraSpot *self, const TesseraSurface *pixels)
{
  gsize              chosen  = (gsize) self->y * self->window.width + self->x;
  g_autofree gfloat *heights = measure_heights (self, pixels, chosen);
  g_autofree guint8 *before  = g_memdup2 (self->marks, count_pixels (self));
  gsize              peak    = climb (self, heights, chosen);
  gdouble            noise   = measure_noise (self, heights);

  /* Climbing alone would find a peak in any noise, so the chosen pixel must stand out itself. */
  if (heights[chosen] <= LEAST_CONTRAST * noise)
    return FALSE;
  flood (self, peak, TESSERA_SPOT_INSIDE, heights, heights[peak] / 2);
  if (runs_out (self, &pixels->bounds))
    {
      memcpy (self->marks, before, count_pixels (self));
      return FALSE;
    }
  fill_holes (self);
  return TRUE;
}

void
tessera_spot_draw_disc (const TesseraSpot *self, gdouble radius)
{
  for (gint y = 0; y < self->window.height; y++)
    for (gint x = 0; x < self->window.width; x++)
      {
        guint8 *mark = &self->marks[(gsize) y * self->window.width + x];

        if (*mark == TESSERA_SPOT_GROUND
            && tessera_points_distance ((TesseraPoint){ x, y }, (TesseraPoint){ self->x, self->y })
                   <= radius)
          *mark = TESSERA_SPOT_INSIDE;
      }
}
