#include "ops/tone.h"

#include "ops/histogram.h"

TesseraPlane *
tessera_tone_read (const TesseraSource *source, gint tone, gdouble share, GError **error)
{
  const TesseraRect *area = &source->area;
  TesseraPlane      *plane
      = tessera_plane_new (source->device, area->width, area->height, TESSERA_PLANE_BYTES);
  ToneArgs    args = { tone, area->x, area->y, area->width };
  TesseraPass pass = { &tessera_kernel_plane_tone,
                       &args,
                       { [BUFFER_A] = plane },
                       .skips_selection = tone != TONE_OPACITY };

  return tessera_source_read (source, &pass, share, error) ? plane : NULL;
}

void
tessera_plane_find_levels (const TesseraPlane *floats,
                           const gdouble      *shares,
                           gdouble            *levels,
                           gint                n)
{
  const gfloat    *cells       = tessera_buffer_fetch (floats);
  guint64          counts[256] = { 0 };
  TesseraHistogram histogram   = { counts, G_N_ELEMENTS (counts) };

  for (gsize i = 0; i < (gsize) floats->width * floats->height; i++)
    counts[(gint) CLAMP (cells[i] + 0.5f, 0, 255)]++;
  for (gint i = 0; i < n; i++)
    levels[i] = tessera_histogram_find_share (&histogram, 0, shares[i]);
}
