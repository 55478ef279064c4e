/* Runs of pixels, from their native format into one line a channel and back. */
#pragma once

#include "dialect.cl"

/* A run, with room for two neighbours at each end. */
typedef value Line[RUN + 4];

#define ALPHA 3

/* The pixels that a work item takes. */
typedef struct
{
  int x;
  int top, bottom;
} Span;

INLINE Span
span_of (const Item *item)
{
  int  runs = (item->frame.width + RUN - 1) / RUN;
  Span span;

  span.x      = item->id % runs * RUN;
  span.top    = item->id / runs * item->frame.rows;
  span.bottom = LESSER (span.top + item->frame.rows, item->frame.height);
  return span;
}

INLINE GLOBAL u8 *
row_of (const Item *item, int buffer, int y)
{
  View view = item->frame.views[buffer];

  return item->buffers[buffer] + (view.origin + y * view.stride);
}

INLINE int
has_alpha (int channels)
{
  return channels % 2 == 0;
}

INLINE int
colors_in (int channels)
{
  return channels < 3 ? 1 : 3;
}

INLINE int
is_narrow (const Item *item)
{
  return DEPTH == 8 || (DEPTH == 16 && item->frame.layout.narrow);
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
  return (19595.0f * r + 38470.0f * g + 7471.0f * b) * (1.0f / 65536);
#else
  return (value) ((19595u * r + 38470u * g + 7471u * b + 32768u) >> 16);
#endif
}

#if GPU

/* Moves a run as the widest vectors that its length allows. */
INLINE void
load_words (GLOBAL const u8 *from, int n, u32 *words)
{
  EACH (i, 16)
    if (n % 4 == 0 && i < n && i % 4 == 0)
      {
        uint4 v = ((GLOBAL const uint4 *) from)[i / 4];

        words[i] = v.x, words[i + 1] = v.y, words[i + 2] = v.z, words[i + 3] = v.w;
      }
    else if (n % 4 == 2 && i < n && i % 2 == 0)
      {
        uint2 v = ((GLOBAL const uint2 *) from)[i / 2];

        words[i] = v.x, words[i + 1] = v.y;
      }
    else if (n % 2 == 1 && i < n)
      words[i] = ((GLOBAL const u32 *) from)[i];
}

INLINE void
store_words (GLOBAL u8 *to, int n, const u32 *words)
{
  EACH (i, 16)
    if (n % 4 == 0 && i < n && i % 4 == 0)
      ((GLOBAL uint4 *) to)[i / 4] = (uint4) (words[i], words[i + 1], words[i + 2], words[i + 3]);
    else if (n % 4 == 2 && i < n && i % 2 == 0)
      ((GLOBAL uint2 *) to)[i / 2] = (uint2) (words[i], words[i + 1]);
    else if (n % 2 == 1 && i < n)
      ((GLOBAL u32 *) to)[i] = words[i];
}

/* A run and its neighbours, as they are stored. */
typedef struct
{
  u32 words[32];
} Run;

INLINE void
open_run (GLOBAL const u8 *row, int x, int pixel_bytes, int reach, Run *run)
{
  GLOBAL const u8 *from  = row + x * pixel_bytes;
  int              whole = RUN * pixel_bytes / 4;
  int              side  = (reach * pixel_bytes + 3) / 4;

  load_words (from, whole, run->words + 8);
  EACH (i, 8)
    if (i < side)
      {
        run->words[7 - i]         = ((GLOBAL const u32 *) from)[-1 - i];
        run->words[8 + whole + i] = ((GLOBAL const u32 *) from)[whole + i];
      }
}

INLINE sample
sample_of (const Run *run, int index, int bytes)
{
  int at   = 32 + index * bytes;
  u32 word = run->words[at / 4];

  return bytes == 4 ? (sample) BITS_FLOAT (word)
                    : (sample) ((word >> (at % 4 * 8)) & (bytes == 1 ? 0xffu : 0xffffu));
}

INLINE void
pack (GLOBAL u8 *row, int x, int n, int bytes, int spread, Line *restrict lines)
{
  u32 words[16] = { 0 };

  EACH (i, RUN)
    EACH (c, n)
      {
        int   at = (i * n + c) * bytes;
        value v  = lines[has_alpha (n) && c == n - 1 ? ALPHA : spread ? 0 : c][i];

        words[at / 4] |= bytes == 4 ? FLOAT_BITS ((float) v) : (u32) v << (at % 4 * 8);
      }
  store_words (row + x * n * bytes, RUN * n * bytes / 4, words);
}

#else

typedef struct
{
  GLOBAL const u8 *start;
} Run;

INLINE void
open_run (GLOBAL const u8 *row, int x, int pixel_bytes, int reach, Run *run)
{
  run->start = row + (ptrdiff_t) x * pixel_bytes;
}

INLINE sample
sample_of (const Run *run, int index, int bytes)
{
  return bytes == 1 ? (sample) run->start[index] : ((GLOBAL const sample *) run->start)[index];
}

INLINE void
pack (GLOBAL u8 *row, int x, int n, int bytes, int spread, Line *restrict lines)
{
  GLOBAL u8 *restrict to = row + (ptrdiff_t) x * n * bytes;

  EACH (i, RUN)
    EACH (c, n)
      {
        value v = lines[has_alpha (n) && c == n - 1 ? ALPHA : spread ? 0 : c][i];

        if (bytes == 1)
          to[i * n + c] = (u8) v;
        else
          ((GLOBAL sample *) to)[i * n + c] = (sample) v;
      }
}

#endif

INLINE void
unpack (GLOBAL const u8 *row, int x, int n, int bytes, int reach, Line *restrict lines)
{
  Run run;

  open_run (row, x, n * bytes, reach, &run);
  EACH (i, RUN + 2 * reach)
    EACH (c, n)
      lines[c][i] = sample_of (&run, (i - reach) * n + c, bytes);
}

/* Lines 0 to channels - 1 get the source's pixels x - reach to
 * x + RUN + reach.  Each case is a loop of its own, with a constant stride.
 */
STAGE void
load_pixels (const Item *item, int x, int y, int reach, Line *restrict lines)
{
  GLOBAL const u8 *row = row_of (item, BUFFER_IN, y);

  switch (item->frame.layout.channels)
    {
    case 1:
      unpack (row, x, 1, DEPTH / 8, reach, lines);
      break;
    case 2:
      unpack (row, x, 2, DEPTH / 8, reach, lines);
      break;
    case 3:
      unpack (row, x, 3, DEPTH / 8, reach, lines);
      break;
    default:
      unpack (row, x, 4, DEPTH / 8, reach, lines);
      break;
    }
}

/* The source's pixels as RGBA, whatever it has. */
STAGE void
load_rgba (const Item *item, int x, int y, Line *restrict lines)
{
  int channels = item->frame.layout.channels;

  load_pixels (item, x, y, 0, lines);
  if (channels == 2)
    EACH (i, RUN)
      lines[ALPHA][i] = lines[1][i];
  if (! has_alpha (channels))
    EACH (i, RUN)
      lines[ALPHA][i] = FULL;
  if (channels < 3)
    EACH (i, RUN)
      lines[2][i] = lines[1][i] = lines[0][i];
}

/* How far each pixel is selected.  Pixels past the band's end are not. */
STAGE void
load_mask (const Item *item, int x, int y, Line *restrict mask)
{
  value full = out_full (item);
  int   left = item->frame.width - x;

  if (item->frame.layout.mask == MASK_NONE)
    EACH (i, RUN)
      mask[0][i] = full;
  else if (is_narrow (item))
    unpack (row_of (item, BUFFER_MASK, y), x, 1, 1, 0, mask);
  else
    unpack (row_of (item, BUFFER_MASK, y), x, 1, DEPTH / 8, 0, mask);
  if (left < RUN)
    EACH (i, RUN)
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
  int        channels = item->frame.layout.out_channels;
  int        narrow   = is_narrow (item);
  value      full     = out_full (item);
  GLOBAL u8 *row      = row_of (item, BUFFER_OUT, y);

  if (transparent && ! has_alpha (channels))
    {
      colors = 1;
      EACH (i, RUN)
        lines[0][i] = lines[ALPHA][i];
    }
  if (colors > colors_in (channels))
    EACH (i, RUN)
      lines[0][i] = luma (lines[0][i], lines[1][i], lines[2][i]);
  if (! transparent && has_alpha (channels))
    EACH (i, RUN)
      lines[ALPHA][i] = full;
  if (item->frame.layout.mask == MASK_COVERS)
    {
      Line mask[1];

      load_mask (item, x, y, mask);
      EACH (i, RUN)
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

      EACH (i, RUN)
        lines[c][i] = level;
    }
  store_pixels (item, x, y, 3, 1, lines);
}
