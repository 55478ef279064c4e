/* A work item's pixels, in whatever formats its source, mask and result have. */
#pragma once

#include "kernels/packets.cl"

/* The pixels that a work item takes. */
typedef struct
{
  int x;
  int top, bottom;
} Span;

INLINE Span
span_at (const Item *item, int id)
{
  int  packets = (item->domain.width + PACKET - 1) / PACKET;
  Span span;

  span.x      = id % packets * PACKET;
  span.top    = id / packets * item->domain.rows;
  span.bottom = LESSER (span.top + item->domain.rows, item->domain.height);
  return span;
}

INLINE Span
span_of (const Item *item)
{
  return span_at (item, item->id);
}

INLINE GLOBAL u8 *
row_of (const Item *item, int buffer, int y)
{
  View view = item->domain.views[buffer];

  return item->buffers[buffer] + (view.origin + y * view.stride);
}

INLINE int
colors_in (int channels)
{
  return channels < 3 ? 1 : 3;
}

INLINE int
is_narrow (const Item *item)
{
  return DEPTH == 8 || (DEPTH == 16 && item->domain.layout.narrow);
}

/* White in the mask and the result. */
INLINE value
out_full (const Item *item)
{
  return DEPTH == 32 ? 1 : is_narrow (item) ? 255 : 65535;
}

/* From a fraction of white to the result's scale. */
INLINE value
level_of (float fraction, value full)
{
  return DEPTH == 32 ? (value) fraction : (value) (fraction * (float) full + 0.5f);
}

/* a * b / white, rounded. */
INLINE value
weigh (value a, value b, int narrow)
{
#if DEPTH == 32
  return a * b;
#else
  int bits    = narrow ? 8 : 16;
  u32 product = (u32) a * (u32) b + (1u << (bits - 1));

  return (value) ((product + (product >> bits)) >> bits);
#endif
}

INLINE value
luma (value r, value g, value b)
{
#if DEPTH == 32
  return ((float) LUMA_RED * r + (float) LUMA_GREEN * g + (float) LUMA_BLUE * b) * (1.0f / 65536);
#else
  return (value) WHOLE_LUMA (r, g, b);
#endif
}

#if GPU && DEPTH == 8 && defined(HAS_DP2A)

/* Adds two neighbouring bytes of a packet to `sum`, each times one half of `weights`.  `at` is
 * even. */
INLINE u32
add_weighted_pair (const Packet *packet, int at, u32 weights, u32 sum)
{
  u32 word = packet->words[(PACKET_START + at) / 4];

  if ((PACKET_START + at) % 4 == 0)
    __asm__("dp2a.lo.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(weights), "r"(word));
  else
    __asm__("dp2a.hi.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(weights), "r"(word));
  return sum;
}

/* The luma of the pixel that starts at that byte.  NVIDIA's GPUs weigh bytes where they lie, which
 * takes half the instructions of taking them apart.
 */
INLINE value
luma_in_packet (const Packet *packet, int at)
{
  int odd = at & 1;
  u32 sum = add_weighted_pair (packet, at - odd, odd ? LUMA_RED << 16 : LUMA_RED | LUMA_GREEN << 16,
                               32768);

  return (value) (add_weighted_pair (packet, at - odd + 2,
                                     odd ? LUMA_GREEN | LUMA_BLUE << 16 : LUMA_BLUE, sum)
                  >> 16);
}

#endif

/* The source's pixels x - reach to x + PACKET + reach. */
INLINE void
open_pixels (const Item *item, int x, int y, int reach, Packet *packet)
{
  open_packet (row_of (item, BUFFER_IN, y), x, item->domain.layout.channels * DEPTH / 8, reach,
               packet);
}

/* Lines 0 to channels - 1 get those pixels.  Each case is a loop of its own,
 * with a constant stride.
 */
STAGE void
load_pixels (const Item *item, const Packet *packet, int reach, Line *restrict lines)
{
  switch (item->domain.layout.channels)
    {
    case 1:
      unpack (packet, 1, DEPTH / 8, reach, lines);
      break;
    case 2:
      unpack (packet, 2, DEPTH / 8, reach, lines);
      break;
    case 3:
      unpack (packet, 3, DEPTH / 8, reach, lines);
      break;
    default:
      unpack (packet, 4, DEPTH / 8, reach, lines);
      break;
    }
}

/* The source's pixels as RGBA, whatever it has. */
STAGE void
load_rgba (const Item *item, int x, int y, Line *restrict lines)
{
  int    channels = item->domain.layout.channels;
  Packet packet;

  open_pixels (item, x, y, 0, &packet);
  load_pixels (item, &packet, 0, lines);
  if (channels == 2)
    EACH (i, PACKET)
      lines[ALPHA][i] = lines[1][i];
  if (! has_alpha (channels))
    EACH (i, PACKET)
      lines[ALPHA][i] = FULL;
  if (channels < 3)
    EACH (i, PACKET)
      lines[2][i] = lines[1][i] = lines[0][i];
}

INLINE void
unpack_mask (const Item *item, int x, int y, int bytes, Line *restrict mask)
{
  Packet packet;

  open_packet (row_of (item, BUFFER_MASK, y), x, bytes, 0, &packet);
  unpack (&packet, 1, bytes, 0, mask);
}

/* How far each pixel is selected.  Pixels past the strip's end are not. */
STAGE void
load_mask (const Item *item, int x, int y, Line *restrict mask)
{
  value full = out_full (item);
  int   left = item->domain.width - x;

  if (item->domain.layout.mask == MASK_NONE)
    EACH (i, PACKET)
      mask[0][i] = full;
  else if (is_narrow (item))
    unpack_mask (item, x, y, 1, mask);
  else
    unpack_mask (item, x, y, DEPTH / 8, mask);
  if (left < PACKET)
    EACH (i, PACKET)
      mask[0][i] = i < left ? mask[0][i] : 0;
}

INLINE void
pack_channels (GLOBAL u8 *row, int x, int channels, int bytes, int colors, Line *restrict lines)
{
  if (channels == 1)
    pack (row, x, 1, bytes, 0, lines);
  else if (channels == 2)
    pack (row, x, 2, bytes, 0, lines);
  else if (channels == 3 && colors == 1)
    pack (row, x, 3, bytes, 1, lines);
  else if (channels == 3)
    pack (row, x, 3, bytes, 0, lines);
  else if (colors == 1)
    pack (row, x, 4, bytes, 1, lines);
  else
    pack (row, x, 4, bytes, 0, lines);
}

/* Writes `colors` lines (1 or 3), and line ALPHA if `transparent`, in the
 * result's format.  A grey result takes the luma.  A result with no alpha,
 * such as a mask, takes the opacity as its grey.  Overwrites `lines`.
 */
STAGE void
store_pixels (const Item *item, int x, int y, int colors, int transparent, Line *restrict lines)
{
  int        channels = item->domain.layout.out_channels;
  int        narrow   = is_narrow (item);
  value      full     = out_full (item);
  GLOBAL u8 *row      = row_of (item, BUFFER_OUT, y);

  if (transparent && ! has_alpha (channels))
    {
      colors = 1;
      EACH (i, PACKET)
        lines[0][i] = lines[ALPHA][i];
    }
  if (colors > colors_in (channels))
    EACH (i, PACKET)
      lines[0][i] = luma (lines[0][i], lines[1][i], lines[2][i]);
  if (! transparent && has_alpha (channels))
    EACH (i, PACKET)
      lines[ALPHA][i] = full;
  if (item->domain.layout.mask == MASK_AS_ALPHA)
    {
      Line mask[1];

      load_mask (item, x, y, mask);
      EACH (i, PACKET)
        lines[ALPHA][i] = weigh (lines[ALPHA][i], mask[0][i], narrow);
    }

  if (narrow)
    pack_channels (row, x, channels, 1, colors, lines);
  else
    pack_channels (row, x, channels, DEPTH / 8, colors, lines);
}

/* Writes one colour, with the opacity in line ALPHA. */
STAGE void
store_ink (const Item *item, int x, int y, const float *ink, Line *restrict lines)
{
  EACH (c, 3)
    {
      value level = (value) ink[c];

      EACH (i, PACKET)
        lines[c][i] = level;
    }
  store_pixels (item, x, y, 3, 1, lines);
}
