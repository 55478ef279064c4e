/* Every kernel. */
#pragma once

#include "canny.h"
#include "edges.h"
#include "hog.h"
#include "match.h"
#include "resample.h"
#include "smooth.h"
#include "stencil.h"
#include "walk.h"

/* Words of a group's own memory: so many for each item, or a histogram. */
#define SHARE_NONE 0
#define SHARE_SCAN GROUP
#define SHARE_TALLY (4 * GROUP)
#define SHARE_CLASSES (MOST_CLASSES / 2 + 1)

/* Columns: the function; its arguments; how many ints at their start a GPU
 * gets compiled in; its group's memory; whether it touches pixels, and so is
 * compiled for each depth.
 */
/* clang-format off */
#define KERNEL_LIST(K)                                                \
  K (edges_draw,       EdgesArgs,   EDGES_CHOICES,   SHARE_NONE,    1) \
  K (edges_measure,    EdgesArgs,   EDGES_CHOICES,   SHARE_TALLY,   1) \
  K (smooth_prepare,   Operator,    6,               SHARE_NONE,    1) \
  K (smooth_blur,      BlurArgs,    0,               SHARE_NONE,    1) \
  K (smooth_replicate, BorderArgs,  0,               SHARE_NONE,    1) \
  K (canny_ridges,     EdgesArgs,   EDGES_CHOICES,   SHARE_NONE,    1) \
  K (canny_link,       LinkArgs,    0,               SHARE_NONE,    0) \
  K (stencil_paint,    StencilArgs, STENCIL_CHOICES, SHARE_NONE,    1) \
  K (stencil_measure,  StencilArgs, STENCIL_CHOICES, SHARE_TALLY,   0) \
  K (hog_vote,         HogArgs,     HOG_CHOICES,     SHARE_NONE,    1) \
  K (hog_cells,        HogArgs,     0,               SHARE_NONE,    0) \
  K (hog_blocks,       HogArgs,     0,               SHARE_NONE,    0) \
  K (glyphs_weigh,     HogArgs,     0,               SHARE_NONE,    0) \
  K (glyphs_draw,      HogArgs,     0,               SHARE_NONE,    1) \
  K (match_prepare,    MatchArgs,   0,               SHARE_NONE,    1) \
  K (count_matches,    MatchArgs,   1,               SHARE_TALLY,   1) \
  K (palette_sort,     MatchArgs,   1,               SHARE_CLASSES, 1) \
  K (palette_census,   CensusArgs,  0,               SHARE_TALLY,   1) \
  K (resample,         ResampleArgs, 3,              SHARE_NONE,    1) \
  K (walk_sum,         WalkArgs,    1,               SHARE_SCAN,    0) \
  K (walk_scan,        WalkArgs,    0,               SHARE_SCAN,    0) \
  K (walk_draw,        WalkArgs,    WALK_CHOICES,    SHARE_NONE,    0)
/* clang-format on */
