#include "ops/stretch.h"

#include <math.h>

/* So many of the darkest samples become black, and so many of the lightest white. */
#define SHARE_CLIPPED 0.001
#define ROWS_SAMPLED 256
#define SAMPLES_A_ROW 256

GArray *
tessera_stretch_samples_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (gfloat));
}

void
tessera_stretch_sample (GArray *samples, const TesseraSurface *source, gdouble white)
{
  const TesseraRect *bounds = &source->bounds;
  gint               depth = source->format.depth, channels = source->format.channels;
  gint               across = TESSERA_DIVIDE_UP (bounds->width, SAMPLES_A_ROW),
       down                 = TESSERA_DIVIDE_UP (bounds->height, ROWS_SAMPLED);
  gsize              stride = bounds->width * tessera_format_bytes (source->format);
  g_autofree guint8 *row    = g_malloc (stride);

  for (gint y = down / 2, n = 0; y < bounds->height && depth > 8; y += down, n++)
    {
      source->read (source, &(TesseraRect){ bounds->x, bounds->y + y, bounds->width, 1 }, row,
                    stride);
      /* Each row starts elsewhere, so that a regular pattern is not missed. */
      for (gsize x = n % across; x < (gsize) bounds->width; x += across)
        for (gint c = 0; c < (channels > 2 ? 3 : 1); c++)
          {
            gfloat number = tessera_get_fraction (row, depth, x * channels + c) * (gfloat) white;

            if (isfinite (number)
                && (channels % 2 || tessera_get_fraction (row, depth, (x + 1) * channels - 1) > 0))
              g_array_append_val (samples, number);
          }
    }
}

static gint
ascending (gconstpointer a, gconstpointer b)
{
  return (*(const gfloat *) a > *(const gfloat *) b) - (*(const gfloat *) a < *(const gfloat *) b);
}

TesseraStretch
tessera_stretch_find (GArray *samples)
{
  const gfloat *sorted  = (const gfloat *) samples->data;
  guint         clipped = (guint) (samples->len * SHARE_CLIPPED), last = samples->len - 1;

  if (samples->len == 0)
    return (TesseraStretch){ 0 };
  g_array_sort (samples, ascending);
  /* A few small objects on a flat ground would all lie beyond the percentile. */
  if (sorted[clipped] == sorted[last - clipped])
    clipped = 0;
  return (TesseraStretch){ sorted[clipped], sorted[last - clipped] };
}

TesseraStretch
tessera_stretch_in_fractions (TesseraStretch self, gdouble white)
{
  return (TesseraStretch){ self.black / (gfloat) white, self.white / (gfloat) white };
}

TesseraStretch
tessera_stretch_of (const TesseraSurface *source)
{
  g_autoptr (GArray) samples = tessera_stretch_samples_new ();

  tessera_stretch_sample (samples, source, 1);
  return tessera_stretch_find (samples);
}

TesseraStretch
tessera_stretch_to_fill (const TesseraSurface *source)
{
  TesseraStretch found = tessera_stretch_of (source);
  gfloat         power = found.white > 0 ? exp2f (ceilf (log2f (found.white))) : 0;

  if (found.white > 0.5f && found.white < 1.05f && found.black > -0.05f)
    return (TesseraStretch){ 0 };
  /* Data of 12 or 14 bits then gives just what it would in 8. */
  return (TesseraStretch){ MIN (found.black, 0),
                           found.white >= 0.75f * power && power > 0 ? power : found.white };
}

gfloat
tessera_stretch_get_gain (const TesseraStretch *self)
{
  return self->white > self->black ? MIN (1 / (self->white - self->black), 1e30f) : 0;
}

static void
read_stretched (const TesseraSurface *surface,
                const TesseraRect    *rect,
                guint8               *pixels,
                gsize                 stride)
{
  const TesseraStretched *self  = surface->data;
  gint                    depth = surface->format.depth, channels = surface->format.channels;
  gfloat                  gain = tessera_stretch_get_gain (&self->stretch);

  self->source->read (self->source, rect, pixels, stride);
  for (gint y = 0; y < rect->height; y++, pixels += stride)
    for (gsize x = 0; x < (gsize) rect->width; x++)
      for (gsize i = x * channels; i < x * channels + (channels > 2 ? 3 : 1); i++)
        {
          gfloat fraction = CLAMP (
              (tessera_get_fraction (pixels, depth, i) - self->stretch.black) * gain, 0, 1);

          tessera_set_sample (pixels, depth, i,
                              depth == 32 ? fraction : fraction * G_MAXUINT16 + 0.5f);
        }
}

const TesseraSurface *
tessera_stretched_open (TesseraStretched     *self,
                        const TesseraSurface *source,
                        TesseraStretch        stretch)
{
  *self = (TesseraStretched){ { source->bounds, source->format, read_stretched, NULL, self },
                              source,
                              stretch };
  return tessera_stretch_get_gain (&stretch) > 0 ? &self->surface : source;
}
