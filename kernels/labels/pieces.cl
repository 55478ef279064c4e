/* Keeps the values of the pieces that have enough votes, and clears all others. */
#pragma once

#include "kernels/labels/forest.cl"
#include "kernels/labels/label.h"
#include "kernels/labels/pieces.h"
#include "kernels/plane/cells.cl"

/* Votes are not counted on from here, so that their sum cannot wrap. */
#define ENOUGH_VOTES (1 << 30)
#define MOST_VOTES_OF_A_RUN (1 << 12)

/* A bit for each of eight bytes that is not 0. */
INLINE u64
pack_bytes (GLOBAL const u8 *bytes)
{
  u64 word = 0;

  EACH_FEW (i, 8)
    word |= (u64) bytes[i] << 8 * i;
  word |= (word & 0x7f7f7f7f7f7f7f7ful) + 0x7f7f7f7f7f7f7f7ful;
  return (word >> 7 & 0x0101010101010101ul) * 0x0102040810204080ul >> 56;
}

/* An item makes one word of the bits in A, and clears those cells of OUT. */
INLINE void
pieces_pack (const Item *item, const PiecesArgs *args)
{
  int              words = WORDS_IN_ROW (item->domain.width), x = item->id % words * WORD_BITS;
  int              n = LESSER (item->domain.width - x, WORD_BITS), i = 0;
  ptrdiff_t        at    = (ptrdiff_t) (item->id / words) * item->domain.width + x;
  GLOBAL const u8 *votes = BUFFER (item, u8, BUFFER_VOTES) + at;
  GLOBAL u8       *out   = BUFFER (item, u8, BUFFER_OUT) + at;
  u64              word  = 0;

  if (item->id >= item->domain.items)
    return;
  for (; i + 8 <= n; i += 8)
    word |= pack_bytes (votes + i) << i;
  for (; i < n; i++)
    word |= (u64) (votes[i] != 0) << i;
  for (i = 0; i < n; i++)
    out[i] = 0;
  BUFFER (item, u64, BUFFER_A)[item->id] = word;
}

INLINE GLOBAL Piece *
piece_of (const Item *item, u32 root)
{
  return BUFFER (item, Piece, BUFFER_PIECES) + root;
}

INLINE void
pieces_weigh (const Item *item, const PiecesArgs *args)
{
  int first = 1 + item->id * args->runs_each;

  for (int i = first; i < LESSER (first + args->runs_each, args->runs); i++)
    {
      Run              run   = BUFFER (item, Run, BUFFER_RUNS)[i];
      GLOBAL Piece    *piece = piece_of (item, find_root (BUFFER (item, u32, BUFFER_PARENTS), i));
      GLOBAL const u8 *votes
          = BUFFER (item, u8, BUFFER_VOTES) + (ptrdiff_t) run.y * item->domain.width;
      int sum = 0;

      for (int x = run.left; x < run.right; x++)
        sum += votes[x] - NO_VOTE;
      if (sum != 0 && (int) ATOMIC_GET (&piece->votes) < ENOUGH_VOTES)
        ATOMIC_ADD (&piece->votes, (u32) LESSER (sum, MOST_VOTES_OF_A_RUN));
      if (args->speck > 0)
        {
          ATOMIC_MAX (&piece->right, (u32) run.right);
          ATOMIC_MAX (&piece->bottom, (u32) run.y + 1);
          ATOMIC_MAX (&piece->from_right, (u32) (item->domain.width - run.left));
        }
    }
}

INLINE int
is_kept (const Item *item, const PiecesArgs *args, u32 root)
{
  Piece piece  = *piece_of (item, root);
  int   width  = (int) (piece.right + piece.from_right) - item->domain.width;
  int   height = (int) piece.bottom - BUFFER (item, Run, BUFFER_RUNS)[root].y;

  return (int) piece.votes >= args->least_votes
         && (args->speck == 0 || GREATER (width, height) > args->speck);
}

/* Copies the faint cells that go on from one, up to the next piece or the first that is 0. */
INLINE void
copy_fringe (const Item *item, ptrdiff_t at, int step, int most)
{
  GLOBAL const u8 *votes  = BUFFER (item, u8, BUFFER_VOTES),
                  *values = BUFFER (item, u8, BUFFER_VALUES);

  for (at += step; most > 0 && ! votes[at] && values[at]; at += step, most--)
    SHARED_SET (BUFFER (item, u8, BUFFER_OUT) + at, values[at]);
}

INLINE void
pieces_keep (const Item *item, const PiecesArgs *args)
{
  int first = 1 + item->id * args->runs_each, fringe = args->fringe, width = item->domain.width;

  for (int i = first; i < LESSER (first + args->runs_each, args->runs); i++)
    {
      Run              run    = BUFFER (item, Run, BUFFER_RUNS)[i];
      ptrdiff_t        row    = (ptrdiff_t) run.y * item->domain.width;
      GLOBAL const u8 *values = BUFFER (item, u8, BUFFER_VALUES) + row;
      GLOBAL u8       *out    = BUFFER (item, u8, BUFFER_OUT) + row;

      if (! is_kept (item, args, find_root (BUFFER (item, u32, BUFFER_PARENTS), i)))
        continue;
      for (int x = run.left; x < run.right; x++)
        out[x] = values[x];
      copy_fringe (item, row + run.left, -1, LESSER (fringe, run.left));
      copy_fringe (item, row + run.right - 1, 1, LESSER (fringe, width - run.right));
      for (int x = GREATER (run.left - fringe / 2, 0); x < LESSER (run.right + fringe / 2, width);
           x++)
        {
          copy_fringe (item, row + x, -width, LESSER (fringe, run.y));
          copy_fringe (item, row + x, width, LESSER (fringe, item->domain.height - 1 - run.y));
        }
    }
}
