/* Finds the connected pieces of a mask, and fills its holes. */
#pragma once

#include "kernels/labels/find-run.cl"
#include "kernels/labels/forest.cl"
#include "kernels/labels/label.h"
#include "kernels/pixels.cl"

/* `n` is from 0 to WORD_BITS. */
INLINE u64
low_bits (int n)
{
  return n < WORD_BITS ? ((u64) 1 << n) - 1 : ~(u64) 0;
}

/* A bit for each of eight samples of a mask that is either black or white. */
INLINE u64
pack_eight (GLOBAL const sample *mask)
{
#if DEPTH == 8
  /* The product moves the lowest bit of each byte into the highest byte. */
  return (*(GLOBAL const u64 *) mask & 0x0101010101010101ul) * 0x0102040810204080ul >> 56;
#else
  u32 bits = 0;

  EACH_FEW (i, 8)
    bits |= (u32) (mask[i] != 0) << i;
  return bits;
#endif
}

/* From a strip's MASK to the bits in A.  The strip starts at a whole word. */
INLINE void
label_pack (const Item *item, const PackArgs *args)
{
  int width  = item->domain.width;
  int step   = args->words_each * WORD_BITS;
  int across = (width + step - 1) / step;
  int y = item->id / across, left = item->id % across * step;

  if (item->id >= item->domain.items)
    return;

  GLOBAL const sample *mask = (GLOBAL const sample *) row_of (item, BUFFER_MASK, y);
  GLOBAL u64          *bits = BUFFER (item, u64, BUFFER_A)
                     + (ptrdiff_t) (item->domain.y + y - args->top) * args->words
                     + (item->domain.x - args->left) / WORD_BITS;

  for (int x = left; x < LESSER (left + step, width); x += WORD_BITS)
    {
      u64 word = 0;

      EACH_FEW (i, 8)
        if (x + 8 * i < width)
          word |= pack_eight (mask + x + (ptrdiff_t) 8 * i) << 8 * i;
      bits[x / WORD_BITS] = word & low_bits (LESSER (width - x, WORD_BITS));
    }
}

INLINE GLOBAL u64 *
bits_of_row (const Item *item, int width, int y)
{
  return BUFFER (item, u64, BUFFER_BITS) + (ptrdiff_t) y * WORDS_IN_ROW (width);
}

/* Lists the runs of a row, each as a set of its own. */
INLINE void
label_list (const Item *item, const LabelArgs *args)
{
  if (item->id >= item->domain.items)
    return;

  GLOBAL const u64 *bits   = bits_of_row (item, args->width, item->id);
  GLOBAL u32       *start  = BUFFER (item, u32, BUFFER_STARTS) + item->id;
  u32               n      = args->lists ? *start : 0;
  u64               before = 0;
  int               left   = 0;

  for (int x = 0; x <= args->width; x += WORD_BITS)
    {
      u64 word = x < args->width ? bits[x / WORD_BITS] : 0, changes;

      if (args->background)
        word ^= low_bits (LESSER (args->width - x, WORD_BITS));
      changes = word ^ (word << 1 | before);
      before  = word >> (WORD_BITS - 1);
      if (! args->lists)
        n += POPCOUNT (changes & word);
      else
        for (; changes; changes &= changes - 1)
          {
            int bit = TRAILING_ZEROS (changes);
            Run run = { left, x + bit, item->id };

            left = x + bit;
            if (word >> bit & 1)
              continue;
            BUFFER (item, Run, BUFFER_LIST)[n]    = run;
            BUFFER (item, u32, BUFFER_PARENTS)[n] = n;
            n++;
          }
    }
  if (! args->lists)
    *start = n;
}

/* Joins each run to those that it touches in the row above.  Those of the
 * background that lie on the edge are joined to the outside.
 */
INLINE void
label_link (const Item *item, const LabelArgs *args)
{
  GLOBAL const Run *runs    = BUFFER (item, Run, BUFFER_RUNS);
  GLOBAL const u32 *firsts  = BUFFER (item, u32, BUFFER_FIRSTS);
  GLOBAL u32       *parents = BUFFER (item, u32, BUFFER_PARENTS);
  int               first   = 1 + item->id * args->runs_each;
  u32               above = 0, end = 0;

  for (int i = first, y = 0; i < LESSER (first + args->runs_each, args->runs); i++)
    {
      Run run  = runs[i];
      int left = run.left - args->diagonal, right = run.right + args->diagonal;

      if (run.y != y)
        {
          y     = run.y;
          end   = firsts[y];
          above = find_run (runs, firsts[y - 1], end, left);
        }
      while (above < end && runs[above].right <= left)
        above++;
      for (u32 k = above; k < end && runs[k].left < right; k++)
        join_sets (parents, i, k);
      if (args->background
          && (y == 0 || y == args->height - 1 || run.left == 0 || run.right == args->width))
        join_sets (parents, i, 0);
    }
}

/* Sets the bits of a row's runs of background that are not joined to the outside. */
INLINE void
label_fill (const Item *item, const LabelArgs *args)
{
  GLOBAL const u32 *firsts = BUFFER (item, u32, BUFFER_FIRSTS);

  if (item->id >= item->domain.items)
    return;
  for (u32 i = firsts[item->id]; i < firsts[item->id + 1]; i++)
    if (find_root (BUFFER (item, u32, BUFFER_PARENTS), i) != 0)
      {
        Run         run  = BUFFER (item, Run, BUFFER_RUNS)[i];
        GLOBAL u64 *bits = bits_of_row (item, args->width, run.y);

        for (int x = run.left / WORD_BITS * WORD_BITS; x < run.right; x += WORD_BITS)
          bits[x / WORD_BITS] |= low_bits (LESSER (run.right - x, WORD_BITS))
                                 & ~low_bits (GREATER (run.left - x, 0));
      }
}
