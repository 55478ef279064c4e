/* Arguments of the kernels that find the connected pieces of a mask.
 *
 * The mask is a plane of bits, whose rows are whole words with at least one bit
 * to spare.  A word that holds no pixel is undefined.  From that on, the kernels work on runs: the
 * unbroken stretches of a row, in raster order.  Run 0 is none of them, and stands for the outside.
 */
#pragma once

#include "kernels/labels/run.h"
#include "kernels/launch.h"

#define WORD_BITS 64
#define WORDS_IN_ROW(width) ((width) / WORD_BITS + 1)

enum
{
  BUFFER_BITS    = BUFFER_IN,
  BUFFER_FIRSTS  = BUFFER_MASK, /* of each row, the index of its first run; and one more */
  BUFFER_RUNS    = BUFFER_PLANE,
  BUFFER_PARENTS = BUFFER_A, /* of each run, one of the same piece that is not later */

  /* A kernel that lists things is launched twice.  First each item counts its own into
   * STARTS.  The host makes those the places where they start, and then they are listed.
   */
  BUFFER_STARTS = BUFFER_TALLY,
  BUFFER_LIST   = BUFFER_OUT
};

typedef struct
{
  int left, top; /* of the area, in the source */
  int words;
  int words_each; /* that an item takes */
} PackArgs;

typedef struct
{
  int lists; /* this launch is the second */
  int width, height;
  int background; /* the runs are those of the bits that are not set */
  int diagonal;   /* pixels that meet at a corner are connected */
  int runs, runs_each;
} LabelArgs;

KERNEL (label_pack, PackArgs, 0, SHARE_NONE, 1)
KERNEL (label_list, LabelArgs, 0, SHARE_NONE, 0)
KERNEL (label_link, LabelArgs, 0, SHARE_NONE, 0)
KERNEL (label_fill, LabelArgs, 0, SHARE_NONE, 0)
