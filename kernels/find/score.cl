/* Scores every window of some rows, and lists those that reach the least score.  Each sum is taken
 * in one order on every device, and the host sorts the list.
 *
 * Buffers: A has the parts of all turns, and PLANE where each turn's begin; C has the blocks.  OUT
 * gets the candidates, and TALLY their number.
 */
#pragma once

#include "kernels/exact.cl"
#include "kernels/find/find.h"

#define SCORE_PACKET SCORE_PACKET_ON (GPU)

STAGE void
score_turn (const Item      *item,
            const ScoreArgs *args,
            int              turn,
            int              column,
            int              row,
            float *restrict scores)
{
  GLOBAL const int *firsts = BUFFER (item, int, BUFFER_PLANE);
  float             sums[SCORE_PACKET], squares[SCORE_PACKET];

  EACH (j, SCORE_PACKET)
    sums[j] = squares[j] = 0;
  for (int p = firsts[turn]; p < firsts[turn + 1]; p++)
    {
      GLOBAL const Part  *part   = BUFFER (item, Part, BUFFER_A) + p;
      int                 stored = (row + part->row) % args->ring;
      GLOBAL const float *values
          = BUFFER (item, float, BUFFER_C)
            + (ptrdiff_t) stored * (USUAL_VALUES + args->cosine) * args->pitch
            + (column + part->column);

      for (int k = 0; k < USUAL_VALUES; k++, values += args->pitch)
        EACH (j, SCORE_PACKET)
          sums[j] += part->weights[k] * values[j];
      if (args->cosine)
        EACH (j, SCORE_PACKET)
          squares[j] += values[j];
    }

  float least = args->least_norm * args->least_norm;

  EACH (j, SCORE_PACKET)
    scores[j] = args->cosine
                    ? LESSER (sums[j] * exact_inverse_root (GREATER (squares[j], least)), 1.0f)
                    : sums[j] + args->bias;
}

INLINE void
find_score (const Item *item, const ScoreArgs *args)
{
  if (item->id >= item->domain.items)
    return;

  int   packets = (args->across + SCORE_PACKET - 1) / SCORE_PACKET;
  int   column = item->id % packets * SCORE_PACKET, row = args->first_row + item->id / packets;
  float scores[SCORE_PACKET], best[SCORE_PACKET];
  int   turns[SCORE_PACKET];

  for (int turn = 0; turn < args->turns; turn++)
    {
      score_turn (item, args, turn, column, row, scores);
      EACH (j, SCORE_PACKET)
        if (turn == 0 || scores[j] > best[j])
          best[j] = scores[j], turns[j] = turn;
    }
  for (int j = 0; j < LESSER (SCORE_PACKET, args->across - column) && args->turns > 0; j++)
    if (best[j] >= args->least)
      {
        Candidate found = { best[j], column + j, row, turns[j] };

        BUFFER (item, Candidate, BUFFER_OUT)
        [ATOMIC_ADD (BUFFER (item, u32, BUFFER_TALLY), 1u)] = found;
      }
}
