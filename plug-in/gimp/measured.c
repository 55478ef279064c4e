#include "gimp/measured.h"

#include <math.h>

#include "gimp/layers.h"

typedef struct
{
  TesseraHandle
       copy; /* of the whole layer, since GIMP copies only a mask that has the image's size */
  gint x, y; /* in the source */
  TesseraTiles tiles;
} Mask;

void
tessera_measured_take_masks (TesseraMeasured *self, TesseraHandle layer, gint x, gint y)
{
  self->masks = g_array_new (FALSE, FALSE, sizeof (Mask));
  for (; layer != TESSERA_NONE && gimp_item_is_layer (layer); layer = gimp_item_get_parent (layer))
    if (gimp_layer_get_mask (layer) != TESSERA_NONE && gimp_layer_get_apply_mask (layer))
      {
        GeglRectangle bounds = tessera_drawable_get_bounds (layer);
        Mask          mask   = { gimp_layer_copy (layer), bounds.x - x, bounds.y - y };

        g_array_append_val (self->masks, mask);
      }
}

static void
set_fraction (guint8 *samples, gint depth, gsize index, gfloat fraction)
{
  tessera_set_sample (samples, depth, index,
                      depth == 32 ? fraction : rintf (fraction * (gfloat) tessera_white (depth)));
}

static void
copy_pixels (const TesseraMeasured *self, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  TesseraFormat      from = self->source->format, to = self->surface.format;
  gsize              from_stride = rect->width * tessera_format_bytes (from);
  g_autofree guint8 *rows        = g_malloc (from_stride * rect->height);

  self->source->read (self->source, rect, rows, from_stride);
  for (gsize y = 0; y < (gsize) rect->height; y++)
    for (gsize x = 0; x < (gsize) rect->width; x++)
      for (gint c = 0; c < to.channels; c++)
        {
          gfloat fraction = c < from.channels ? tessera_get_fraction (
                                rows + y * from_stride, from.depth, x * from.channels + c)
                                              : 1;

          set_fraction (pixels + y * stride, to.depth, x * to.channels + c,
                        self->inverts && c == 0 ? 1 - fraction : fraction);
        }
}

/* A live filter may draw outside the layer, where its mask hides everything. */
static void
apply_mask (const TesseraSurface *mask,
            TesseraFormat         to,
            const TesseraRect    *rect,
            guint8               *pixels,
            gsize                 stride)
{
  gsize              mask_stride = rect->width * tessera_format_bytes (mask->format);
  g_autofree guint8 *rows        = g_malloc (mask_stride * rect->height);

  tessera_surface_read_within (mask, &mask->bounds, rect, rows, mask_stride);
  for (gsize y = 0; y < (gsize) rect->height; y++)
    for (gsize x = 0; x < (gsize) rect->width; x++)
      {
        gsize alpha = (x + 1) * to.channels - 1;

        set_fraction (pixels + y * stride, to.depth, alpha,
                      tessera_get_fraction (pixels + y * stride, to.depth, alpha)
                          * tessera_get_fraction (rows + y * mask_stride, mask->format.depth, x));
      }
}

static guint
count_masks (const TesseraMeasured *self)
{
  return self->masks ? self->masks->len : 0;
}

static void
read_measured (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraMeasured *self = surface->data;

  copy_pixels (self, rect, pixels, stride);
  for (guint i = 0; i < count_masks (self); i++)
    apply_mask (&g_array_index (self->masks, Mask, i).tiles.surface, surface->format, rect, pixels,
                stride);
}

const TesseraSurface *
tessera_measured_open (TesseraMeasured *self, const TesseraSurface *source, gboolean inverts)
{
  self->source  = source;
  self->inverts = inverts;
  self->surface = (TesseraSurface){ source->bounds, source->format, read_measured, NULL, self };
  for (guint i = 0; i < count_masks (self); i++)
    {
      Mask *mask = &g_array_index (self->masks, Mask, i);

      if (! mask->tiles.buffer)
        tessera_tiles_init (&mask->tiles, (TesseraHandle) gimp_layer_get_mask (mask->copy), TRUE,
                            mask->x, mask->y);
      self->surface.format.channels = TESSERA_ROUND_UP (source->format.channels, 2);
    }
  return inverts || count_masks (self) > 0 ? &self->surface : source;
}

void
tessera_measured_clear (TesseraMeasured *self)
{
  for (guint i = 0; i < count_masks (self); i++)
    {
      tessera_tiles_clear (&g_array_index (self->masks, Mask, i).tiles);
      gimp_item_delete (g_array_index (self->masks, Mask, i).copy);
    }
  g_clear_pointer (&self->masks, g_array_unref);
}
