/* Arguments of the kernels on planes: arrays of bytes or floats that the device holds whole.
 *
 * Rows are packed.  The domain has the size of the plane in OUT, and as its source's size that of
 * the plane in IN.  A work item takes one packet of one row, from row domain.y on.
 */
#pragma once

#include "kernels/launch.h"

#define CELL_PACKET_ON(gpu) ((gpu) ? 1 : CPU_PACKET)

enum
{
  TONE_LUMA,
  TONE_RED,
  TONE_GREEN,
  TONE_BLUE,
  TONE_DARKEST,
  TONE_LIGHTEST,
  TONE_DEEP,   /* luma, less a fifth of the chroma, so that a colour stands out from its grey */
  TONE_OPACITY /* the least of the pixel's opacity and its selection */
};

typedef struct
{
  int tone;             /* compiled in on a GPU */
  int left, top, width; /* of the plane in A, in the source */
} ToneArgs;

static inline __attribute__ ((always_inline)) int
tone_of (int tone, int r, int g, int b)
{
  int least = r < g ? r : g, most = r > g ? r : g;
  int grey = (u16) (77 * r + 150 * g + 29 * b + 128) >> 8;

  least = b < least ? b : least;
  most  = b > most ? b : most;
  if (tone == TONE_DEEP)
    grey -= (most - least) * 51 >> 8;
  return tone == TONE_RED        ? r
         : tone == TONE_GREEN    ? g
         : tone == TONE_BLUE     ? b
         : tone == TONE_DARKEST  ? least
         : tone == TONE_LIGHTEST ? most
         : grey < 0              ? 0
                                 : grey;
}

enum
{
  COMBINE_SUM,
  COMBINE_SUM_OF_ABSOLUTES,
  COMBINE_MOST,
  COMBINE_LEAST
};

/* Combines `taps` neighbours along one axis.  If they slide along, A has their weights.  Otherwise
 * it has a row for each place in OUT: the place of the first, and then their weights.
 */
typedef struct
{
  int combine;
  int vertical;
  int slides;
  int taps;
  int x, y;          /* where the first tap of OUT's first pixel lies, if they slide */
  int spacing, last; /* how far each lies from the one before, and the last from the first */
  int from_bytes, to_bytes;
  int start, stride, width, height; /* the part of IN that is read, in pixels */
} FilterArgs;

typedef struct
{
  int least; /* the least byte that is part of the shape */
  int phase;
} ThinArgs;

typedef struct
{
  float lowest_top;
} RelateArgs;

KERNEL (plane_relate, RelateArgs, 0, SHARE_NONE, 0)
KERNEL (plane_thin, ThinArgs, 0, SHARE_NONE, 0)
KERNEL (plane_tone, ToneArgs, 1, SHARE_NONE, 1)
KERNEL (plane_clear, NoArgs, 0, SHARE_NONE, 0)
KERNEL (plane_filter, FilterArgs, 0, SHARE_NONE, 0)
KERNEL (plane_tensor, NoArgs, 0, SHARE_NONE, 0)
KERNEL (plane_flow, NoArgs, 0, SHARE_NONE, 0)
