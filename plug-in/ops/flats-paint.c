/* Paints flats in their colours, alone or with their lines over them. */
#include "ops/flats.h"

#include "ops/label-sets.h"
#include "ops/stencil.h"

/* Reads as the flats with the lines over them. */
typedef struct
{
  TesseraSurface          surface;
  const TesseraFlats     *flats;
  const TesseraOverprint *lines;
  gfloat (*samples)[4]; /* of each region, and at 0 of the ink */
} Overprinted;

static void
read_row (const Overprinted *self, gint left, gint y, gint width, guint8 *out)
{
  const TesseraRect   *area    = &self->flats->map->surface.bounds;
  const TesseraBitmap *painted = self->lines->painted;
  gsize                first   = (gsize) (y - area->y) * area->width + left - area->x;
  const guint32       *regions = (const guint32 *) self->flats->map->pixels + first;
  const guint8        *opacity = self->lines->art->opacity + first;
  gint                 depth   = self->surface.format.depth;
  gfloat               white = (gfloat) tessera_white (depth), half = depth == 32 ? 0 : 0.5f;

  for (gsize x = 0; x < (gsize) width; x++)
    for (gsize c = 0; c < 3; c++)
      {
        gfloat flat = self->samples[regions[x]][c], ink = self->samples[0][c];

        if (painted && opacity[x])
          ink = white * tessera_get_fraction (painted->pixels, depth, 4 * (first + x) + c);
        tessera_set_sample (out, depth, 3 * x + c,
                            flat + (ink - flat) * (gfloat) opacity[x] * (1.0f / 255) + half);
      }
}

static void
read_overprinted (const TesseraSurface *surface,
                  const TesseraRect    *rect,
                  guint8               *pixels,
                  gsize                 stride)
{
  for (gint row = 0; row < rect->height; row++)
    read_row (surface->data, rect->x, rect->y + row, rect->width, pixels + row * stride);
}

gboolean
tessera_flats_paint (const TesseraFlats     *self,
                     const TesseraSource    *source,
                     const TesseraSink      *sink,
                     const TesseraOverprint *lines,
                     GError                **error)
{
  gint               depth   = tessera_source_depth (source);
  gsize              size    = sizeof (gfloat[4]) * (self->count + 1);
  g_autofree gfloat *samples = g_malloc0 (size);
  Overprinted   both  = { { source->pixels->bounds, { depth, 3 }, read_overprinted, .data = &both },
                          self,
                          lines,
                          (gpointer) samples };
  TesseraSource shown = *source;
  g_auto (TesseraLabels) all = { 0 };
  TesseraSurface         marks;

  for (guint32 i = lines ? 0 : 1; i <= self->count; i++)
    {
      tessera_sink_get_samples (sink, source, i ? &self->colors[i] : &lines->ink, both.samples[i]);
      both.samples[i][3] = (gfloat) tessera_white (depth);
    }
  if (! lines)
    return tessera_stencil_paint (source, sink, &self->map->surface,
                                  (StencilArgs){ FILL_COLORS, .transparent = sink->transparent },
                                  tessera_buffer_new_from (source->device, samples, size), error);
  shown.pixels = &both.surface;
  all          = tessera_labels_fill (&source->area);
  marks        = tessera_labels_as_mask (&all, 8);
  return tessera_stencil_paint (&shown, sink, &marks,
                                (StencilArgs){ FILL_SOURCE, .transparent = sink->transparent },
                                NULL, error);
}
