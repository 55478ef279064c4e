/* Arguments of the kernels that keep or drop each connected piece of a picture as a whole.
 *
 * A plane of bytes says which cells are part of a piece: those that are not 0.  Each of them also
 * votes for keeping its piece, by how far its byte is above NO_VOTE.
 */
#pragma once

#include "kernels/launch.h"

#define NO_VOTE 3

enum
{
  BUFFER_VOTES  = BUFFER_IN,
  BUFFER_VALUES = BUFFER_B,
  BUFFER_PIECES = BUFFER_C /* a Piece for each run, of which only the roots' are used */
};

typedef struct
{
  u32 votes; /* an int */
  u32 right, bottom, from_right;
} Piece;

typedef struct
{
  int runs, runs_each;
  int least_votes;
  int speck;  /* a piece that is no wider and no taller than this is dropped */
  int fringe; /* how far around a piece the values are kept too */
} PiecesArgs;

KERNEL (pieces_pack, PiecesArgs, 0, SHARE_NONE, 0)
KERNEL (pieces_weigh, PiecesArgs, 0, SHARE_NONE, 0)
KERNEL (pieces_keep, PiecesArgs, 0, SHARE_NONE, 0)
