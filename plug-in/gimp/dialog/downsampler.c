#include "gimp/dialog/downsampler.h"

#define N_SUMS 5
#define STRESSED_ALPHA 0.6f

/* Adds pixels `from` up to `to` of one of the view's rows. */
static void
add_row (gfloat *sums, const gfloat *pixel, gint channels, gint from, gint to, gint shrink)
{
  gint green = channels > 2 ? 1 : 0, blue = 2 * green;

  for (gint x = from; x < to;)
    {
      gfloat *square = sums + (gsize) (x / shrink) * N_SUMS;
      gint    n      = MIN (shrink - x % shrink, to - x);
      gfloat  r = 0, g = 0, b = 0, a = 0;

      for (gint i = 0; i < n; i++, pixel += channels)
        {
          gfloat alpha = channels % 2 ? 1 : pixel[channels - 1];

          r += pixel[0] * alpha;
          g += pixel[green] * alpha;
          b += pixel[blue] * alpha;
          a += alpha;
        }
      square[0] += r;
      square[1] += g;
      square[2] += b;
      square[3] += a;
      square[4] += (gfloat) n;
      x += n;
    }
}

static void
add_pixels (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraDownsampler *self     = surface->data;
  const TesseraRect        *kept     = &self->view.rect;
  gint                      channels = surface->format.channels;
  gint                      left     = MAX (rect->x, kept->x);
  gint                      right    = MIN (rect->x + rect->width, kept->x + kept->width);
  gint                      bottom   = MIN (rect->y + rect->height, kept->y + kept->height);
  g_autofree gfloat        *row      = NULL;

  if (left >= right)
    return;
  row = g_new0 (gfloat, (gsize) (right - left) * channels);
  pixels += (left - rect->x) * tessera_format_bytes (surface->format);
  for (gint y = MAX (rect->y, kept->y); y < bottom; y++)
    {
      for (gint i = 0; i < (right - left) * channels; i++)
        row[i] = tessera_get_fraction (pixels + (y - rect->y) * stride, surface->format.depth, i);
      add_row (self->sums + (gsize) ((y - kept->y) / self->view.shrink) * self->width * N_SUMS, row,
               channels, left - kept->x, right - kept->x, self->view.shrink);
    }
}

void
tessera_downsampler_init (TesseraDownsampler *self,
                          const TesseraRect  *bounds,
                          TesseraFormat       format,
                          const TesseraView  *view)
{
  self->surface = (TesseraSurface){ *bounds, format, NULL, add_pixels, self };
  self->view    = *view;
  self->width   = TESSERA_DIVIDE_UP (view->rect.width, view->shrink);
  self->height  = TESSERA_DIVIDE_UP (view->rect.height, view->shrink);
  self->sums    = g_new0 (gfloat, (gsize) self->width * self->height * N_SUMS);
}

static void
average (const gfloat *square, gboolean stress, gfloat rgba[4])
{
  gboolean seen = square[3] > 0;

  for (gint c = 0; c < 3; c++)
    rgba[c] = seen ? square[c] / square[3] : 0;
  rgba[3] = seen ? MAX (square[3] / square[4], stress ? STRESSED_ALPHA : 0) : 0;
}

TesseraThumbnail
tessera_downsampler_finish (const TesseraDownsampler *self,
                            const TesseraEncoding    *encoding,
                            gboolean                  stress)
{
  cairo_surface_t *pixels
      = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, self->width, self->height);
  g_autofree gfloat *row  = g_new (gfloat, (gsize) self->width * 4);
  TesseraEncoding    seen = *encoding;
  const Babl        *fish;

  /* A grey space has no primaries for a coloured result. */
  if (seen.gray)
    seen.space = babl_space ("sRGB");
  fish = babl_fish (tessera_encoding_format (&seen, (TesseraFormat){ 32, 4 }),
                    babl_format ("cairo-ARGB32"));
  for (gsize y = 0; y < (gsize) self->height; y++)
    {
      for (gsize x = 0; x < (gsize) self->width; x++)
        average (self->sums + (y * self->width + x) * N_SUMS, stress, row + x * 4);
      babl_process (fish, row,
                    cairo_image_surface_get_data (pixels)
                        + y * cairo_image_surface_get_stride (pixels),
                    self->width);
    }
  cairo_surface_mark_dirty (pixels);
  return (TesseraThumbnail){ self->view, pixels };
}

void
tessera_downsampler_clear (TesseraDownsampler *self)
{
  g_clear_pointer (&self->sums, g_free);
}

gboolean
tessera_view_covers (const TesseraView *view, const TesseraView *wanted)
{
  const TesseraRect *outer = &view->rect, *inner = &wanted->rect;

  return view->shrink <= wanted->shrink && outer->x <= inner->x && outer->y <= inner->y
         && outer->x + outer->width >= inner->x + inner->width
         && outer->y + outer->height >= inner->y + inner->height;
}

void
tessera_thumbnail_clear (TesseraThumbnail *self)
{
  cairo_surface_destroy (self->pixels);
  *self = (TesseraThumbnail){ 0 };
}
