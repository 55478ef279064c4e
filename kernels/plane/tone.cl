/* From a strip of the source to a plane of bytes. */
#pragma once

#include "kernels/pixels.cl"
#include "kernels/plane/plane.h"

/* What is not a number counts as white. */
INLINE int
byte_of (value level)
{
#if DEPTH == 32
  return (int) ((level < 1 ? GREATER (level, 0.0f) : 1.0f) * 255 + 0.5f);
#elif DEPTH == 16
  return (level * 255 + 32895) >> 16;
#else
  return level;
#endif
}

INLINE void
find_tones (int tone, Line *restrict in, u8 *restrict tones)
{
  EACH (i, PACKET)
    tones[i] = (u8) tone_of (tone, byte_of (in[0][i]), byte_of (in[1][i]), byte_of (in[2][i]));
}

/* The picture is seen over white. */
STAGE void
load_tones (const Item *item, int tone, int x, int y, u8 *restrict tones)
{
  Line in[4], mask[1];

  /* This is the commonest case, and a CPU does it in half the time without the lines. */
  if (DEPTH == 8 && ! GPU && item->domain.layout.channels == 3 && tone == TONE_LUMA)
    {
      GLOBAL const u8 *rgb = row_of (item, BUFFER_IN, y) + (ptrdiff_t) 3 * x;

      EACH (i, PACKET)
        tones[i] = (u8) tone_of (TONE_LUMA, rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
      return;
    }
  load_rgba (item, x, y, in);
  if (tone == TONE_OPACITY)
    {
      load_mask (item, x, y, mask);
      EACH (i, PACKET)
        tones[i] = (u8) LESSER (byte_of (in[ALPHA][i]), byte_of (mask[0][i]));
      return;
    }
  if (tone == TONE_LUMA)
    find_tones (TONE_LUMA, in, tones);
  else
    find_tones (tone, in, tones);
  if (has_alpha (item->domain.layout.channels))
    EACH (i, PACKET)
      tones[i] = (u8) (255 - ((255 - tones[i]) * byte_of (in[ALPHA][i]) + 127) / 255);
}

INLINE void
plane_tone (const Item *item, const ToneArgs *args)
{
  Span span = span_of (item);
  int  n    = LESSER (PACKET, item->domain.width - span.x);
  u8   tones[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL u8 *out = BUFFER (item, u8, BUFFER_A)
                       + (ptrdiff_t) (item->domain.y + y - args->top) * args->width
                       + (item->domain.x + span.x - args->left);

      load_tones (item, args->tone, span.x, y, tones);
      EACH (i, GPU ? PACKET : n)
        if (! GPU || i < n)
          out[i] = tones[i];
    }
}
