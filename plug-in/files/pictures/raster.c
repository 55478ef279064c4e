#include "files/pictures/raster.h"

#include <string.h>

/* Turning goes square by square, so that both pictures stay in the cache. */
#define SQUARE 64

gboolean
tessera_raster_check_size (guint64 width, guint64 height, GError **error)
{
  if (MAX (width, height) <= TESSERA_LONGEST_SIDE && width * height <= TESSERA_MOST_PIXELS)
    return TRUE;
  return tessera_fail (
      error,
      _ ("%.0fx%.0f pixels are too many: the limit is %d megapixels, and %d pixels along a side."),
      (gdouble) width, (gdouble) height, TESSERA_MOST_PIXELS / 1000000, TESSERA_LONGEST_SIDE);
}

gboolean
tessera_raster_allocate (TesseraRaster *self,
                         gint           width,
                         gint           height,
                         TesseraFormat  format,
                         GError       **error)
{
  if (! tessera_raster_check_size (width, height, error))
    return FALSE;
  self->plane = tessera_bitmap_new (&(TesseraRect){ 0, 0, width, height }, format, error);
  return self->plane != NULL;
}

const TesseraSurface *
tessera_raster_get_surface (const TesseraRaster *self)
{
  return self->plane ? &self->plane->surface : self->stream ? &self->stream->surface : NULL;
}

void
tessera_raster_clear (TesseraRaster *self)
{
  tessera_bitmap_free (self->plane);
  if (self->stream)
    self->stream->free (self->stream);
  g_clear_pointer (&self->profile, g_bytes_unref);
  g_clear_pointer (&self->checked_profile, g_bytes_unref);
  tessera_notices_clear (&self->notices);
  g_free (self->edits.options);
  g_free (self->edits.problem);
  *self = (TesseraRaster){ 0 };
}

gboolean
tessera_check_band (gint band, gint bands, GError **error)
{
  return band <= bands
         || tessera_fail (error, _ ("It has no band %d: its last is %d."), band, bands);
}

gboolean
tessera_raster_take_band (TesseraRaster *self, gint band, GError **error)
{
  g_autoptr (TesseraBitmap) old    = g_steal_pointer (&self->plane);
  const TesseraRect        *bounds = &old->surface.bounds;
  TesseraFormat             from   = old->surface.format;
  TesseraFormat to      = { from.depth, from.channels % 2 == 0 && band < from.channels ? 2 : 1 };
  gsize         sample  = from.depth / 8;
  const gint    taken[] = { band - 1, from.channels - 1 };

  if (! tessera_check_band (band, from.channels, error)
      || ! tessera_raster_allocate (self, bounds->width, bounds->height, to, error))
    return FALSE;
  for (gsize i = 0; i < (gsize) bounds->width * bounds->height; i++)
    for (gint c = 0; c < to.channels; c++)
      memcpy (self->plane->pixels + (i * to.channels + c) * sample,
              old->pixels + (i * from.channels + taken[c]) * sample, sample);
  g_clear_pointer (&self->profile, g_bytes_unref);
  g_clear_pointer (&self->checked_profile, g_bytes_unref);
  self->is_linear = FALSE;
  self->encoding  = tessera_encoding_new (to, NULL);
  return TRUE;
}

/* Inlined, it copies the commonest sizes of pixel without a call. */
static inline void
gather (guint8 *to, const guint8 *from, gssize step, gint n, gsize bytes)
{
  for (gint i = 0; i < n; i++)
    memcpy (to + i * bytes, from + i * step, bytes);
}

/* `corner` is the old place of the new top left pixel, and the steps lead on from it. */
static void
copy_turned (const TesseraBitmap *to, const guint8 *corner, gssize right, gssize down)
{
  const TesseraRect *size  = &to->surface.bounds;
  gsize              bytes = tessera_format_bytes (to->surface.format);

  for (gint top = 0; top < size->height; top += SQUARE)
    for (gint x = 0; x < size->width; x += SQUARE)
      for (gint y = top; y < MIN (top + SQUARE, size->height); y++)
        {
          guint8       *row  = to->pixels + y * to->stride + x * bytes;
          const guint8 *from = corner + y * down + x * right;

          if (bytes == 3)
            gather (row, from, right, MIN (SQUARE, size->width - x), 3);
          else
            gather (row, from, right, MIN (SQUARE, size->width - x), bytes);
        }
}

gboolean
tessera_raster_turn (TesseraRaster *self, gint orientation, GError **error)
{
  gboolean transposed = orientation >= 5;
  gboolean from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  gboolean from_below
      = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  g_autoptr (TesseraBitmap) old = NULL;
  TesseraRect               size;
  gssize                    across, down;
  const guint8             *corner;

  if (orientation < 2 || orientation > 8)
    return TRUE;
  old    = g_steal_pointer (&self->plane);
  size   = old->surface.bounds;
  across = (gssize) tessera_format_bytes (old->surface.format);
  down   = (gssize) old->stride;
  corner = old->pixels + (from_right ? (size.width - 1) * across : 0)
           + (from_below ? (size.height - 1) * down : 0);
  across = from_right ? -across : across;
  down   = from_below ? -down : down;
  if (! tessera_raster_allocate (self, transposed ? size.height : size.width,
                                 transposed ? size.width : size.height, old->surface.format, error))
    return FALSE;
  copy_turned (self->plane, corner, transposed ? down : across, transposed ? across : down);
  if (transposed)
    {
      self->scale      = tessera_scale_transpose (self->scale);
      self->resolution = tessera_scale_transpose (self->resolution);
    }
  return TRUE;
}
