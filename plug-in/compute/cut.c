#include "compute/cut.h"

/* Narrow areas get taller strips, up to about this many pixels. */
#define LEAST_STRIP_PIXELS (1 << 19)
/* A card's strips move about this many bytes, but at most so many pixels for each compute unit. */
#define CARD_STRIP_BYTES 12e6
#define PIXELS_A_UNIT (1 << 15)
/* Buffers that stay on a card may be up to so many times as large as usual. */
#define MOST_ROOM_ON_CARD 4
/* One thread alone is quicker with strips that stay in its core's cache. */
#define CACHED_ROWS 16
#define CACHED_PIXELS (1 << 16)

static gint
margin_left (const TesseraPass *pass)
{
  return TESSERA_ROUND_UP (pass->halo, ROW_MARGIN);
}

/* The most that is read for a strip of this size, but for its halo. */
static TesseraRect
window_size (const TesseraPass *pass, gint width, gint height)
{
  TesseraRect rect = { pass->area.x, pass->area.y, MIN (width, pass->area.width),
                       MIN (height, pass->area.height) };

  if (! pass->window)
    return rect;
  /* Rounding can make the window of another strip of this size larger, so a margin is added. */
  rect = pass->window (&rect, pass->args);
  rect.width += 2;
  rect.height += 2;
  return rect;
}

/* In the surface that has the most. */
static gdouble
count_bytes_a_pixel (const TesseraPass *pass)
{
  gdouble bytes = 1;

  for (gint i = 0; i <= BUFFER_OUT; i++)
    if (pass->surfaces[i])
      bytes = MAX (bytes, (gdouble) tessera_format_bytes (pass->surfaces[i]->format));
  return bytes;
}

/* No buffer of a strip of this size is larger. */
static gdouble
largest_buffer (const TesseraCut *self, gint width, gint height)
{
  const TesseraPass *pass   = self->pass;
  gdouble            bytes  = MAX (count_bytes_a_pixel (pass), pass->scratch_bytes);
  TesseraRect        window = window_size (pass, width, height);
  gint               packet = MAX (tessera_device_packet_length (self->device, 8), ROW_MARGIN);

  width  = MAX (width, window.width);
  width  = TESSERA_ROUND_UP (margin_left (pass) + width + pass->halo + pass->overhang, packet);
  height = MAX (height, window.height) + 2 * pass->halo + pass->overhang;
  return bytes * ((gdouble) width * height + packet + 2 * ROW_MARGIN);
}

/* About half, and whole tiles where that is still possible. */
static gint
halve (gint length, gint tile, gint alignment)
{
  gint half = length > tile ? TESSERA_ROUND_UP (length / 2, tile) : length / 2;

  return MAX (half / alignment * alignment, alignment);
}

/* Whether strips may have another height than usual.  Files and GIMP's layers come in tiles, and a
 * sum of floats would depend on the cut. */
static gboolean
may_cut_freely (const TesseraPass *pass)
{
  for (gint i = 0; i <= BUFFER_OUT; i++)
    if (pass->surfaces[i] && ! tessera_surface_is_bitmap (pass->surfaces[i]))
      return FALSE;
  return pass->depth < 32;
}

/* A large graphics card is done with a usual strip in less time than the wait for it takes. */
static gboolean
takes_large_strips (const TesseraCut *self)
{
  return tessera_device_is_card (self->device) && may_cut_freely (self->pass);
}

static gint
count_least_pixels (const TesseraCut *self)
{
  gdouble bytes = count_bytes_a_pixel (self->pass);

  if (! takes_large_strips (self))
    return LEAST_STRIP_PIXELS;
  return (gint) MAX (MIN (CARD_STRIP_BYTES / bytes, self->device->units * PIXELS_A_UNIT),
                     LEAST_STRIP_PIXELS);
}

static void
choose_strip_size (TesseraCut *self, gboolean is_cached)
{
  const TesseraPass   *pass      = self->pass;
  const TesseraTuning *tuning    = &self->device->tuning;
  gint                 alignment = MAX (pass->alignment, 1);
  gint                 tile      = is_cached ? CACHED_ROWS : tuning->strip_rows;
  /* Halos are read and computed twice, so they should be a small part. */
  gint    rows   = MAX (4 * (pass->halo + pass->overhang),
                        (is_cached ? CACHED_PIXELS : count_least_pixels (self))
                            / MAX (pass->area.width, CPU_PACKET));
  gint    width  = pass->area.width;
  gint    height = MIN (TESSERA_ROUND_UP (TESSERA_ROUND_UP (MAX (rows, 1), tile), alignment),
                        pass->area.height);
  gdouble room
      = takes_large_strips (self)
            ? CLAMP (pass->scratch_bytes / count_bytes_a_pixel (pass), 1, MOST_ROOM_ON_CARD)
            : 1;
  gdouble budget
      = MAX (room * (gdouble) tuning->strip_bytes, 2 * largest_buffer (self, alignment, alignment));

  budget = MIN (budget, (gdouble) self->device->max_buffer);
  /* If even the smallest strip does not fit, making its buffer reports that. */
  while ((largest_buffer (self, width, height) > budget
          || (pass->most_pixels > 0 && (gdouble) width * height > pass->most_pixels))
         && MAX (width, height) > alignment)
    if (height <= alignment || width > MAX (height, alignment))
      width = halve (width, tile, alignment);
    else
      height = halve (height, tile, alignment);
  self->width  = width;
  self->height = height;
}

gsize
tessera_cut_bytes (const TesseraCut *self, gint which, gint height)
{
  const TesseraPass *pass = self->pass;
  gsize              size;

  if (which != BUFFER_OUT)
    height = window_size (pass, 1, height).height;
  size = (gsize) self->strides[which] * height;
  if (which != BUFFER_IN || ! pass->surfaces[BUFFER_IN])
    return size;
  /* The source's rows are packed, so the last packet may read into this tail. */
  return size + (gsize) self->strides[which] * (2 * pass->halo + pass->overhang)
         + (tessera_device_packet_length (self->device, 8) + ROW_MARGIN)
               * tessera_format_bytes (pass->surfaces[which]->format);
}

static gint
find_stride (const TesseraCut *self, gint which)
{
  const TesseraPass *pass = self->pass;
  gint width = which == BUFFER_OUT ? self->width : window_size (pass, self->width, 1).width;

  return (gint) tessera_format_bytes (pass->surfaces[which]->format)
         * (which == BUFFER_IN
                ? TESSERA_ROUND_UP (margin_left (pass) + width + pass->halo + pass->overhang,
                                    ROW_MARGIN)
                : TESSERA_ROUND_UP (
                    width, MAX (tessera_device_packet_length (self->device, 8), ROW_MARGIN)));
}

TesseraCut
tessera_cut_pass (const TesseraPass *pass, const TesseraDevice *device, gboolean is_alone)
{
  TesseraCut self = { .pass = pass, .device = device };

  choose_strip_size (&self,
                     is_alone && device->kind == TESSERA_DEVICE_BUILTIN && may_cut_freely (pass));
  for (gint i = 0; i <= BUFFER_OUT; i++)
    self.strides[i] = pass->surfaces[i] ? find_stride (&self, i) : 0;
  self.n_strips = (gint64) TESSERA_DIVIDE_UP (pass->area.width, self.width)
                  * TESSERA_DIVIDE_UP (pass->area.height, self.height);
  return self;
}

TesseraRect
tessera_cut_strip (const TesseraCut *self, gint64 index)
{
  const TesseraRect *area   = &self->pass->area;
  gint               across = TESSERA_DIVIDE_UP (area->width, self->width);
  gint               x      = (gint) (index % across) * self->width;
  gint               y      = (gint) (index / across) * self->height;

  return (TesseraRect){ area->x + x, area->y + y, MIN (self->width, area->width - x),
                        MIN (self->height, area->height - y) };
}
