#include "gimp/state.h"

#include <string.h>

#include "gimp/layers.h"
#include "gimp/tiles.h"

/* GIMP sends whole tiles, which are this high. */
#define STRIP_ROWS 128

/* A removed drawable stays valid for as long as its removal can be undone. */
static gboolean
is_in_image (TesseraHandle image, TesseraHandle drawable)
{
  if (drawable == TESSERA_NONE || ! gimp_item_is_valid (drawable))
    return FALSE;
  if (gimp_item_is_layer_mask (drawable))
    {
      TesseraHandle layer = gimp_layer_from_mask (drawable);

      return is_in_image (image, layer) && gimp_layer_get_mask (layer) == drawable;
    }
  if (gimp_item_is_layer (drawable))
    return gimp_image_get_layer_by_tattoo (image, gimp_item_get_tattoo (drawable)) == drawable;
  return gimp_item_is_selection (drawable)
         || gimp_image_get_channel_by_tattoo (image, gimp_item_get_tattoo (drawable)) == drawable;
}

TesseraState
tessera_state_of (TesseraHandle image, TesseraHandle drawable)
{
  TesseraState self = { is_in_image (image, drawable) };

  if (! self.in_image && ! gimp_item_is_valid (drawable))
    return self;
  self.image_width      = gimp_image_get_width (image);
  self.image_height     = gimp_image_get_height (image);
  self.type             = gimp_drawable_type (drawable);
  self.precision        = gimp_image_get_precision (image);
  self.bounds           = tessera_drawable_get_bounds (drawable);
  self.has_live_filters = tessera_drawable_count_live_filters (drawable, TRUE) > 0;
  self.selected         = tessera_image_get_selection_bounds (image, &self.selection);
  return self;
}

gboolean
tessera_state_fills_canvas (const TesseraState *self)
{
  return self->bounds.width == self->image_width && self->bounds.height == self->image_height;
}

gboolean
tessera_state_equal (const TesseraState *self, const TesseraState *other)
{
  return self->in_image == other->in_image && self->image_width == other->image_width
         && self->image_height == other->image_height && self->type == other->type
         && self->precision == other->precision
         && gegl_rectangle_equal (&self->bounds, &other->bounds)
         && self->has_live_filters == other->has_live_filters;
}

static gboolean
have_same_pixels (TesseraHandle one, TesseraHandle other, const GeglRectangle *rect)
{
  g_autoptr (GObject) first  = (GObject *) gimp_drawable_get_buffer (one);
  g_autoptr (GObject) second = (GObject *) gimp_drawable_get_buffer (other);
  const Babl         *format = gegl_buffer_get_format (GEGL_BUFFER (first));
  gsize               bytes  = babl_format_get_bytes_per_pixel (format);
  GeglBufferIterator *tiles  = gegl_buffer_iterator_new (GEGL_BUFFER (first), rect, 0, format,
                                                         GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 2);

  /* GIMP calls the same bytes linear in a selection and not in a channel, so each buffer is
   * read in its own format.
   */
  gegl_buffer_iterator_add (tiles, GEGL_BUFFER (second), rect, 0, NULL, GEGL_ACCESS_READ,
                            GEGL_ABYSS_NONE);
  while (gegl_buffer_iterator_next (tiles))
    if (memcmp (tiles->items[0].data, tiles->items[1].data, tiles->length * bytes) != 0)
      {
        gegl_buffer_iterator_stop (tiles);
        return FALSE;
      }
  return TRUE;
}

gboolean
tessera_state_has_selection (const TesseraState *self, TesseraHandle image, TesseraHandle copy)
{
  GeglRectangle bounds;

  if (tessera_image_get_selection_bounds (image, &bounds) != self->selected)
    return FALSE;
  return ! self->selected
         || (gegl_rectangle_equal (&bounds, &self->selection)
             && have_same_pixels (copy, gimp_image_get_selection (image), &bounds));
}

gchar *
tessera_drawable_get_checksum (TesseraHandle drawable, const GeglRectangle *rects, guint n)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  g_autoptr (GObject)   buffer   = NULL;
  const Babl           *format;

  tessera_tiles_start_gegl ();
  buffer = (GObject *) gimp_drawable_get_buffer (drawable);
  format = gegl_buffer_get_format (GEGL_BUFFER (buffer));
  for (const GeglRectangle *rect = rects; rect < rects + n; rect++)
    for (gint y = 0; y < rect->height; y += STRIP_ROWS)
      {
        GeglRectangle strip
            = { rect->x, rect->y + y, rect->width, MIN (STRIP_ROWS, rect->height - y) };
        gsize size = (gsize) strip.width * strip.height * babl_format_get_bytes_per_pixel (format);
        g_autofree guint8 *bytes = g_malloc (size);

        gegl_buffer_get (GEGL_BUFFER (buffer), &strip, 1, format, bytes, GEGL_AUTO_ROWSTRIDE,
                         GEGL_ABYSS_NONE);
        g_checksum_update (checksum, bytes, (gssize) size);
      }
  return g_strdup (g_checksum_get_string (checksum));
}

gchar *
tessera_selection_get_checksum (TesseraHandle image)
{
  g_autofree gchar *checksum = NULL;
  GeglRectangle     bounds;

  if (! tessera_image_get_selection_bounds (image, &bounds))
    return NULL;
  checksum = tessera_drawable_get_checksum ((TesseraHandle) gimp_image_get_selection (image),
                                            &bounds, 1);
  return g_strdup_printf ("%d,%d,%dx%d-%s", bounds.x, bounds.y, bounds.width, bounds.height,
                          checksum);
}

gboolean
tessera_made_selection_is_unchanged (const TesseraMadeSelection *self, TesseraHandle image)
{
  g_autofree gchar *now = self && self->checksum ? tessera_selection_get_checksum (image) : NULL;

  return now && g_str_equal (now, self->checksum)
         && (self->before == TESSERA_NONE || gimp_item_is_valid (self->before));
}
