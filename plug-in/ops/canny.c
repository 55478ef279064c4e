/* A line may wander over the whole source before it meets a strong pixel, so the ridges of all of
 * it are kept, at one byte a pixel.
 *
 * The device follows lines tile by tile, which settles nearly all of a photograph in a sweep or
 * two.  A line that winds on would need a sweep for every few tiles, so the host follows the rest.
 */
#include "ops/gradient.h"

#include <string.h>

#include "kernels/gradient/canny.h"
#include "ops/stencil.h"

#define SWEEPS 2
/* Keeps one launch over a part short. */
#define LARGEST_PART ((gsize) 256 << 20)

typedef struct
{
  gint x, y;
} Pixel;

/* Adds to `open` the TesseraRect of each tile in which a line may still grow. */
static void
sweep_part (TesseraDevice *device, const TesseraBitmap *ridges, gint top, gint height, GArray *open)
{
  gint     tile_height = LINK_HEIGHT (device->tuning.gpu_shape);
  LinkArgs args
      = { (gint) (ridges->stride / LINK_WIDTH), TESSERA_DIVIDE_UP (height, tile_height), height };
  gint                      tiles = args.tiles_x * args.tiles_y;
  g_autoptr (TesseraBuffer) part
      = tessera_buffer_new_part (ridges, top * ridges->stride, height * ridges->stride);
  g_autoptr (TesseraBuffer) stale
      = tessera_buffer_new (device, tiles * sizeof (guint32), TESSERA_BUFFER_SHARED);
  TesseraLaunch launch = { &tessera_kernel_canny_link, .args = &args,
                           .buffers = { [BUFFER_A] = part, [BUFFER_B] = stale } };

  launch.domain.items = TESSERA_DIVIDE_UP (args.tiles_x, 2) * TESSERA_DIVIDE_UP (args.tiles_y, 2);
  memset (stale->host, 1, stale->size);
  tessera_buffer_upload (stale, stale->size);
  for (gint sweep = 0; sweep < SWEEPS; sweep++)
    for (args.phase = 0; args.phase < 4; args.phase++)
      tessera_device_launch (device, &launch);
  tessera_buffer_download (part, part->size);
  tessera_buffer_download (stale, stale->size);

  for (gint i = 0; i < tiles; i++)
    if (((const guint32 *) stale->host)[i])
      g_array_append_vals (open,
                           &(TesseraRect){ i % args.tiles_x * LINK_WIDTH,
                                           top + i / args.tiles_x * tile_height, LINK_WIDTH,
                                           tile_height },
                           1);
}

/* Makes all strong that is joined to that strong pixel.  `waiting` is empty before and after. */
static void
follow (const TesseraBitmap *ridges, Pixel here, GArray *waiting)
{
  static const Pixel steps[]
      = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } };
  /* A byte that is written could be any of these, for all that the compiler knows. */
  guint8 *pixels = ridges->pixels;
  gssize  stride = (gssize) ridges->stride;
  guint   width = ridges->surface.bounds.width, height = ridges->surface.bounds.height;

  for (;;)
    {
      Pixel    from   = here;
      guint8  *middle = pixels + from.y * stride + from.x;
      gboolean inside = (guint) from.x - 1 < width - 2 && (guint) from.y - 1 < height - 2
                        && MIN (width, height) > 2;
      gboolean goes_on = FALSE;

#pragma GCC unroll 8
      for (gsize k = 0; k < G_N_ELEMENTS (steps); k++)
        {
          Pixel next = { from.x + steps[k].x, from.y + steps[k].y };

          if ((inside || ((guint) next.x < width && (guint) next.y < height))
              && middle[steps[k].y * stride + steps[k].x] == RIDGE_WEAK)
            {
              middle[steps[k].y * stride + steps[k].x] = RIDGE_STRONG;
              if (goes_on)
                g_array_append_vals (waiting, &(Pixel){ next.x, next.y }, 1);
              else
                here = next;
              goes_on = TRUE;
            }
        }
      if (goes_on)
        continue;
      if (waiting->len == 0)
        return;
      here = g_array_index (waiting, Pixel, waiting->len - 1);
      g_array_set_size (waiting, waiting->len - 1);
    }
}

/* Each tile was settled once, so whatever is new comes in from the pixels around it. */
static void
follow_into (const TesseraBitmap *ridges, const TesseraRect *tile, GArray *waiting)
{
  TesseraRect ring = { tile->x - 1, tile->y - 1, tile->width + 2, tile->height + 2 };
  TesseraRect part = tessera_rect_intersect (&ring, &ridges->surface.bounds);

  for (gint y = part.y; y < part.y + part.height; y++)
    {
      gint step = y == part.y || y == part.y + part.height - 1 ? 1 : MAX (part.width - 1, 1);

      for (gint x = part.x; x < part.x + part.width; x += step)
        if (ridges->pixels[y * ridges->stride + x] == RIDGE_STRONG)
          follow (ridges, (Pixel){ x, y }, waiting);
    }
}

static gboolean
link_ridges (const TesseraSource *source, const TesseraBitmap *ridges, GError **error)
{
  const TesseraRect *size = &ridges->surface.bounds;
  gint rows = (gint) MAX (MIN (source->device->max_buffer, LARGEST_PART) / ridges->stride, 1);
  g_autoptr (GArray) open    = g_array_new (FALSE, FALSE, sizeof (TesseraRect));
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (Pixel));

  for (gint top = 0; top < size->height; top += rows)
    {
      sweep_part (source->device, ridges, top, MIN (rows, size->height - top), open);
      /* No sweep crosses from one part to the next. */
      if (top > 0)
        g_array_append_vals (open, &(TesseraRect){ 0, top, size->width, 0 }, 1);
      if (! tessera_source_check (source, 0, error))
        return FALSE;
    }
  for (guint i = 0; i < open->len; i++)
    follow_into (ridges, &g_array_index (open, TesseraRect, i), waiting);
  return TRUE;
}

gboolean
tessera_canny_draw (const TesseraGradient *gradient, const TesseraSink *sink, GError **error)
{
  const TesseraSource *source = gradient->source;
  /* Rows of two tiles are aligned as a CPU driver needs to use them in place. */
  g_autoptr (TesseraBitmap) ridges = tessera_bitmap_new_for (
      source->device, &source->pixels->bounds, (TesseraFormat){ 8, 1 }, 2 * LINK_WIDTH, error);
  EdgesArgs   args = gradient->args;
  TesseraPass pass = tessera_gradient_pass (gradient, &tessera_kernel_canny_ridges, &args, 2);
  StencilArgs paint
      = { .fill = FILL_INK, .transparent = TRUE, .invert = args.invert, .least = RIDGE_STRONG };

  memcpy (paint.ink, args.ink, sizeof args.ink);
  memcpy (paint.paper, args.ink, sizeof args.ink);
  paint.ink[3] = (gfloat) tessera_white (tessera_source_depth (source));
  args.invert = args.scale_width = 0;
  pass.area                      = source->pixels->bounds;
  pass.skips_selection           = TRUE;
  return ridges
         && tessera_source_draw (source, &(TesseraSink){ &ridges->surface }, &pass, 0.5, error)
         && link_ridges (source, ridges, error)
         && tessera_stencil_paint (source, sink, &ridges->surface, paint, NULL, error);
}
