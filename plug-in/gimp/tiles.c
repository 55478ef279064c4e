#include "gimp/tiles.h"

/* Rows that GEGL's cache must hold so that no tile crosses the wire twice. */
#define CACHED_ROWS 768
#define LEAST_CACHE ((guint64) 16 << 20)
#define MOST_CACHE ((guint64) 96 << 20)
/* GEGL keeps this much of a private buffer in memory, and swaps the rest out. */
#define MOST_PRIVATE ((guint64) 512 << 20)

void
tessera_tiles_prepare (void)
{
  /* On reading its cache, babl can spend longer timing itself than a filter takes. */
  g_setenv ("BABL_INHIBIT_CACHE", "1", FALSE);
  /* Colour arguments need babl long before GEGL is started. */
  babl_init ();
  g_setenv ("GEGL_PATH", "", TRUE);
  /* GEGL's own allocator hands each evicted tile back to the system, which then
   * has to clear the same pages again.
   */
  g_setenv ("GEGL_TILE_ALLOC", "0", TRUE);
}

void
tessera_tiles_start_gegl (void)
{
  static gboolean started;

  if (started)
    return;
  started = TRUE;
  gegl_init (NULL, NULL);
}

/* A channel or a mask holds coverage, to which no curve applies. */
static TesseraEncoding
encoding_of (TesseraHandle drawable, const Babl *native, gboolean as_stored)
{
  return tessera_encoding_of (native, as_stored || ! gimp_item_is_layer (drawable));
}

void
tessera_tiles_init (TesseraTiles *self, TesseraHandle drawable, gboolean as_stored, gint x, gint y)
{
  GeglBuffer          *buffer   = gimp_drawable_get_buffer (drawable);
  const Babl          *native   = gegl_buffer_get_format (buffer);
  const GeglRectangle *extent   = gegl_buffer_get_extent (buffer);
  TesseraEncoding      encoding = encoding_of (drawable, native, as_stored);
  TesseraFormat        format   = { tessera_encoding_depth (&encoding),
                                    (encoding.gray ? 1 : 3) + babl_format_has_alpha (native) };
  guint64 cache = (guint64) CACHED_ROWS * extent->width * babl_format_get_bytes_per_pixel (native);

  *self = (TesseraTiles){ { { x, y, extent->width, extent->height }, format },
                          buffer,
                          tessera_encoding_format (&encoding, format) };
  tessera_buffer_surface_open (self);
  if (gimp_item_is_layer (drawable))
    g_object_set (gegl_config (), "tile-cache-size", CLAMP (cache, LEAST_CACHE, MOST_CACHE), NULL);
}

void
tessera_tiles_init_private (TesseraTiles      *self,
                            TesseraHandle      drawable,
                            gboolean           as_stored,
                            const TesseraRect *bounds,
                            gint               channels)
{
  TesseraEncoding encoding = encoding_of (drawable, gimp_drawable_get_format (drawable), as_stored);
  TesseraFormat   format   = { tessera_encoding_depth (&encoding), channels };
  const Babl     *pixels   = tessera_encoding_format (&encoding, format);
  guint64         size = (guint64) bounds->width * bounds->height * tessera_format_bytes (format);

  /* With tiles like GIMP's, copying them to the drawable's buffer only shares them. */
  GeglBuffer *buffer = g_object_new (GEGL_TYPE_BUFFER, "x", 0, "y", 0, "width", bounds->width,
                                     "height", bounds->height, "tile-width", gimp_tile_width (),
                                     "tile-height", gimp_tile_height (), "format", pixels, NULL);

  *self = (TesseraTiles){ { *bounds, format }, buffer, pixels };
  tessera_buffer_surface_open (self);
  g_object_set (gegl_config (), "tile-cache-size", MOST_CACHE + MIN (size, MOST_PRIVATE), NULL);
}

void
tessera_tiles_clear (TesseraTiles *self)
{
  if (self->buffer)
    gegl_buffer_flush (self->buffer);
  g_clear_object (&self->buffer);
}
