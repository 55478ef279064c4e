/* An example that is cut out on transparency.  Its outline is an edge only against a ground, and
 * it must be the edge that its copies have: light on dark, or dark on light.
 */
#include "filters/find/find.h"

#include <math.h>

#include "ops/histogram.h"

#define ROWS_SAMPLED 64
#define BINS 256

/* A row as fractions of white, with four for each pixel. */
static gfloat *
read_rgba (const TesseraSurface *surface, const TesseraRect *row)
{
  gint               channels = surface->format.channels, depth = surface->format.depth;
  gsize              size    = row->width * tessera_format_bytes (surface->format);
  g_autofree guint8 *samples = g_malloc (size);
  gfloat            *rgba    = g_new0 (gfloat, (gsize) 4 * row->width);

  surface->read (surface, row, samples, size);
  for (gsize i = 0; i < (gsize) 4 * row->width; i++)
    {
      gsize  channel  = i % 4 == 3 ? (gsize) channels - 1 : channels > 2 ? i % 4 : 0;
      gfloat fraction = tessera_get_fraction (samples, depth, i / 4 * channels + channel);

      rgba[i] = i % 4 == 3 && channels % 2 ? 1 : isfinite (fraction) ? fraction : 0;
    }
  return rgba;
}

gboolean
tessera_example_is_cut_out (const TesseraSurface *example)
{
  for (gint y = 0; y < example->bounds.height && example->format.channels % 2 == 0; y++)
    {
      g_autofree gfloat *rgba
          = read_rgba (example, &(TesseraRect){ 0, y, example->bounds.width, 1 });

      for (gsize x = 0; x < (gsize) example->bounds.width; x++)
        if (rgba[4 * x + 3] < 0.5)
          return TRUE;
    }
  return FALSE;
}

/* A search stretches a deep picture up to its lightest pixel. */
static gfloat
find_white (const TesseraSurface *surface)
{
  gfloat white = tessera_stretch_of (surface).white;

  return white > 0 ? white : 1;
}

/* A search sees what is transparent in the picture as grey. */
static void
find_ground (const TesseraJob *job, gfloat ground[3])
{
  guint64     counts[3][BINS] = { { 0 } };
  gfloat      white           = find_white (job->source.pixels);
  TesseraRect row = { job->source.area.x, job->source.area.y, job->source.area.width, 1 };

  for (; row.y < job->source.area.y + job->source.area.height;
       row.y += TESSERA_DIVIDE_UP (job->source.area.height, ROWS_SAMPLED))
    {
      g_autofree gfloat *rgba = read_rgba (job->source.pixels, &row);

      for (gsize x = 0; x < (gsize) row.width; x++)
        for (gint c = 0; c < 3; c++)
          {
            gfloat seen = rgba[4 * x + 3] < 0.5 ? 0.5f : rgba[4 * x + c] / white;

            counts[c][lrintf (CLAMP (seen, 0, 1) * (BINS - 1))]++;
          }
    }
  for (gint c = 0; c < 3; c++)
    ground[c]
        = (gfloat) tessera_histogram_find_share (&(TesseraHistogram){ counts[c], BINS }, 0, 0.5)
          / (BINS - 1);
}

TesseraBitmap *
tessera_example_lay_on_ground (const TesseraSurface *example, const TesseraJob *job, GError **error)
{
  TesseraBitmap *laid_out = tessera_bitmap_new (&example->bounds, (TesseraFormat){ 8, 3 }, error);
  gfloat         white    = find_white (example), ground[3];

  find_ground (job, ground);
  for (gint y = 0; laid_out && y < example->bounds.height; y++)
    {
      g_autofree gfloat *rgba
          = read_rgba (example, &(TesseraRect){ 0, y, example->bounds.width, 1 });

      for (gsize x = 0; x < (gsize) example->bounds.width; x++)
        for (gint c = 0; c < 3; c++)
          {
            gfloat laid = ground[c] + (rgba[4 * x + c] / white - ground[c]) * rgba[4 * x + 3];

            laid_out->pixels[y * laid_out->stride + 3 * x + c]
                = (guint8) lrintf (CLAMP (laid, 0, 1) * G_MAXUINT8);
          }
    }
  return laid_out;
}
