/* From a drawing's tone and its paper to the opacity of its strokes. */
#pragma once

#include "kernels/drawing/drawing.h"
#include "kernels/labels/pieces.h"
#include "kernels/plane/cells.cl"

/* From this darkness on, a stroke is not smoothed. */
#define CRISP (DARKNESS_FULL * 5 / 6)

/* `a * b >> 16`, where `b` is not negative.  Written that way, GCC 12 vectorises it as if `a` had
 * no sign.  So the product has none here, and what that adds for a negative `a` is taken off again.
 */
INLINE short
high_half (short a, short b)
{
  return (short) ((u16) ((u32) (u16) a * (u16) b >> 16) - (a < 0 ? b : 0));
}

/* From the tone in IN and the paper in A, whose rows are those of the cells, to the darkness in OUT
 * and its edges in B.  The edge at a step is the step's height.  Both are shares of the level in C,
 * which is laid out like A.
 *
 * The grain would fray a faint stroke, so that is smoothed a little.  A black one stays crisp.
 */
INLINE void
drawing_darkness (const Item *item, const DarknessArgs *args)
{
  Cells  own   = cells_of (item);
  float  place = ((float) own.y + 0.5f) * args->per_cell - 0.5f;
  int    row   = floor_of (place);
  Plane  paper = packed_plane (item->buffers[BUFFER_A], item->domain.width, args->rows);
  Around v;

  if (MAY_RETURN (own))
    return;

  GLOBAL const float *above = (GLOBAL const float *) paper.cells + index_in (paper, own.x, row);
  GLOBAL const float *below = (GLOBAL const float *) paper.cells + index_in (paper, own.x, row + 1);
  GLOBAL const float *scale_above = BUFFER (item, float, BUFFER_C) + index_in (paper, own.x, row);
  GLOBAL const float *scale_below
      = BUFFER (item, float, BUFFER_C) + index_in (paper, own.x, row + 1);
  float share = place - (float) row;
  short levels[CELL_PACKET], gains[CELL_PACKET], smoothing = (short) args->smoothing;
  GLOBAL u8 *restrict darkness = OWN (item, u8, BUFFER_OUT, own);
  GLOBAL u8 *restrict edges    = OWN (item, u8, BUFFER_B, own);

  /* The rest is in 16 bits, of which a CPU takes twice as many at once. */
  ALONG (i, own)
    {
      float level = mix_floats (above[i], below[i], share);
      float scale = mix_floats (scale_above[i], scale_below[i], share);

      levels[i] = (short) (int) (32 * level);
      gains[i]  = (short) (int) (2048 * DARKNESS_FULL * exact_inverse (scale));
    }
  fetch_around (plane_in (item, BUFFER_IN), own, v);
  ALONG (i, own)
    {
      short own_tone = (short) (32 * v[1][i + 1]);
      short sides    = (short) (v[0][i + 1] + v[1][i] + v[1][i + 2] + v[2][i + 1]);
      short corners  = (short) (v[0][i] + v[0][i + 2] + v[2][i] + v[2][i + 2]);
      short darkest  = (short) LESSER (
           LESSER (LESSER (v[0][i + 1], v[2][i + 1]), LESSER (v[1][i], v[1][i + 2])), v[1][i + 1]);
      short faint = (short) (CRISP - high_half ((short) (levels[i] - 32 * darkest), gains[i]));
      /* Limited in one step, GCC would multiply this in 32 bits. */
      short positive = GREATER (faint, 0), weight = LESSER (positive, smoothing);
      short change = high_half ((short) (4 * (4 * sides + corners - 20 * v[1][i + 1])),
                                (short) (512 * weight));
      short level
          = (short) (DARKNESS_ZERO + high_half ((short) (levels[i] - own_tone - change), gains[i]));

      darkness[i] = (u8) WITHIN (level, 0, 255);
    }
  ALONG (i, own)
    {
      short x
          = (short) (v[0][i + 2] - v[0][i] + v[2][i + 2] - v[2][i] + 2 * (v[1][i + 2] - v[1][i]));
      short y = (short) (v[2][i] - v[0][i] + v[2][i + 2] - v[0][i + 2]
                         + 2 * (v[2][i + 1] - v[0][i + 1]));

      x = (short) ABSOLUTE (x), y = (short) ABSOLUTE (y);

      /* The sum is within 7% of eight times the gradient's length. */
      short edge = high_half ((short) (5 * GREATER (x, y) + 3 * (x + y)), gains[i]);

      edges[i] = (u8) LESSER (edge, 255);
    }
}

/* Most of a drawing is bare paper, so a stretch is cut into parts of this many cells, and the bare
 * ones are skipped.
 */
#define PART LESSER (CELL_PACKET, 32)

/* With a `flip` of 255, these three find the least, flipped, in place of the most. */
INLINE u8
peak_at (Plane plane, int x, int y, int radius, u8 flip)
{
  int peak = 0;

  for (int row = GREATER (y - radius, 0); row <= LESSER (y + radius, plane.height - 1); row++)
    for (int column = GREATER (x - radius, 0); column <= LESSER (x + radius, plane.width - 1);
         column++)
      peak = GREATER (peak, plane.cells[(ptrdiff_t) row * plane.width + column] ^ flip);
  return (u8) peak;
}

/* Inlined, GCC would join two rows into one loop, and leave that scalar. */
STAGE void
raise_columns (u8 *restrict columns, GLOBAL const u8 *restrict line, u8 flip)
{
  for (int i = 0; i < PART + 2 * FARTHEST_PEAK; i++)
    columns[i] = GREATER (columns[i], (u8) (line[i] ^ flip));
}

/* The most of the square around each cell of a part.  Away from the sides, it is whole vectors. */
INLINE void
find_peaks (Plane plane, Cells part, int radius, u8 flip, u8 *restrict peaks)
{
  u8 columns[PART + 2 * FARTHEST_PEAK] = { 0 };

  if (GPU || part.x < FARTHEST_PEAK || part.x + PART + FARTHEST_PEAK > plane.width)
    {
      ALONG (i, part)
        peaks[i] = peak_at (plane, part.x + i, part.y, radius, flip);
      return;
    }
  for (int dy = -radius; dy <= radius; dy++)
    raise_columns (columns, plane.cells + index_in (plane, part.x - FARTHEST_PEAK, part.y + dy),
                   flip);
  for (int i = 0; i < PART; i++)
    peaks[i] = 0;
  for (int dx = FARTHEST_PEAK - radius; dx <= FARTHEST_PEAK + radius; dx++)
    for (int i = 0; i < PART; i++)
      peaks[i] = GREATER (peaks[i], columns[i + dx]);
}

/* One pixel of each square of the darkness in IN and its edges in A.  Its place in the square
 * varies, so that ruled lines are met as often as others.
 */
INLINE void
drawing_sample (const Item *item, const SampleArgs *args)
{
  Cells own = cells_of (item);
  Plane in = plane_in (item, BUFFER_IN), edges = plane_in (item, BUFFER_A);

  ALONG (i, own)
    {
      u32    hash  = ((u32) own.at + (u32) i) * 2654435761u;
      int    x     = (own.x + i) * args->step + (int) ((hash >> 16) * (u32) args->step >> 16);
      int    y     = own.y * args->step + (int) ((hash * 40503u >> 16) * (u32) args->step >> 16);
      Sample found = { (u8) byte_at (in, x, y), (u8) byte_at (edges, x, y),
                       peak_at (in, x, y, args->radius, 0), 0 };

      if (found.darkness > DARKNESS_ZERO + DARKNESS_FULL / 10)
        found.steepest = peak_at (edges, x, y, args->radius, 0);
      OWN (item, Sample, BUFFER_OUT, own)[i] = found;
    }
}

/* In place of a vote, this marks a pixel that is dark, but on no sharp stroke.  It is either inside
 * a broad stroke, or part of a stain or of what shows through the paper.
 */
#define DULL 1
/* Such a pixel has at least this share of the darkest around it. */
#define DULL_SHARE 0.55f

/* A stroke ends a little under halfway between the lightest and the darkest around it, so a faint
 * one is no thinner than a heavy one, and the halo of one is left out.
 */
INLINE float
threshold_at (float peak, float lightest)
{
  return LESSER ((0.27f + 0.17f / DARKNESS_FULL * peak) * peak + 1.1f * lightest, 0.64f * peak);
}

INLINE float
opacity_at (const LiftArgs *args, float darkness, float peak, float threshold)
{
  float down = LESSER (0.5f * args->softness * threshold, threshold - args->faintest);
  float up   = args->softness * GREATER (0.75f * peak - threshold, 0.25f * threshold);
  float over = darkness - threshold;
  float ink  = unit_range (0.5f + 0.5f * over * exact_inverse ((over < 0 ? down : up) + 1e-3f));
  /* Pencil is as opaque as it is dark, and fades out into the paper's grain. */
  float pencil = unit_range (darkness * args->per_ink)
                 * unit_range (darkness * exact_inverse (args->faintest) - 1);

  return mix_floats (ink, pencil, args->pressure);
}

INLINE void
lift_part (const Item *item, const LiftArgs *restrict args, Cells own)
{
  GLOBAL const u8 *darkness = OWN (item, u8, BUFFER_IN, own),
                  *edges    = OWN (item, u8, BUFFER_A, own);
  u8    peaks[PART], troughs[PART], steepest[PART];
  float opacity[PART], votes[PART];
  /* Pencil is smudged and shaded, and that belongs to the drawing. */
  float dull = args->pressure < 0.5f ? DULL : NO_VOTE;

  find_peaks (plane_in (item, BUFFER_IN), own, args->radius, 0, peaks);
  find_peaks (plane_in (item, BUFFER_IN), own, args->radius, 255, troughs);
  find_peaks (plane_in (item, BUFFER_A), own, args->radius, 0, steepest);
  ALONG (i, own)
    {
      float dark     = (float) darkness[i] - args->paper,
            peak     = GREATER ((float) peaks[i] - args->paper, 1.0f),
            lightest = GREATER (255 - args->paper - (float) troughs[i], 0.0f);
      /* In a large picture an edge is spread over more pixels, which the square spans. */
      float edge      = GREATER ((float) steepest[i], 0.5f * (peak - lightest));
      float for_sharp = mix_floats (GREATER (threshold_at (peak, lightest), args->floor),
                                    args->floor, args->pressure);
      float for_dull
          = mix_floats (GREATER (DULL_SHARE * peak, args->floor), args->floor, args->pressure);
      int is_plain = dark >= args->plain;
      int is_sharp
          = (dark >= for_sharp)
            & (((edge > args->least_edge) & ((float) steepest[i] > args->least_sharpness * peak))
               | is_plain);
      int   is_dull = ! is_sharp & (dark >= for_dull);
      float vote    = LOUDEST_VOTE * unit_range (edge * args->per_seed_edge - 1);

      /* Only the rim of a stroke votes.  A hairline is all rim, though it has no slope of its own.
       */
      vote = (((float) edges[i] > 0.6f * (float) steepest[i]) | (lightest < 0.1f * peak)) ? vote
                                                                                          : 0.0f;
      vote = is_plain ? GREATER (vote, 1.0f) : vote;
      opacity[i] = dark > args->faintest
                       ? 255 * opacity_at (args, dark, peak, is_dull ? for_dull : for_sharp)
                       : 0.0f;
      votes[i]   = is_sharp ? NO_VOTE + vote : is_dull ? dull : 0.0f;
    }
  store_bytes (opacity, own.n, OWN (item, u8, BUFFER_OUT, own));
  store_bytes (votes, own.n, OWN (item, u8, BUFFER_B, own));
}

/* From the darkness in IN and its edges in A to the opacity in OUT, and in B the votes of the
 * pixels that are part of a stroke.
 */
INLINE void
drawing_lift (const Item *item, const LiftArgs *args)
{
  Cells      own = cells_of (item);
  GLOBAL u8 *out = OWN (item, u8, BUFFER_OUT, own), *votes = OWN (item, u8, BUFFER_B, own);

  ALONG (i, own)
    out[i] = 0;
  ALONG (i, own)
    votes[i] = 0;
  for (int start = 0; start < own.n; start += PART)
    {
      Cells part = { own.x + start, own.y, LESSER (own.n - start, PART), own.at + start };
      GLOBAL const u8 *darkness = OWN (item, u8, BUFFER_IN, part);
      u8               darkest  = 0;

      ALONG (i, part)
        darkest = GREATER (darkest, darkness[i]);
      if ((float) darkest - args->paper > args->faintest)
        lift_part (item, args, part);
    }
}

/* Lets the dull pixels of IN vote, in OUT, on whether they are inside a stroke.  Then sharp pixels
 * lie around them.  A stain has paper around it.
 */
INLINE void
drawing_enclose (const Item *item, const NoArgs *args)
{
  Cells  own = cells_of (item);
  u8     votes[CELL_PACKET];
  Around v;

  if (MAY_RETURN (own))
    return;
  fetch_around (plane_in (item, BUFFER_IN), own, v);
  ALONG (i, own)
    {
      u8 least = LESSER (LESSER (v[0][i + 1], v[2][i + 1]), LESSER (v[1][i], v[1][i + 2]));
      u8 most  = GREATER (GREATER (v[0][i + 1], v[2][i + 1]), GREATER (v[1][i], v[1][i + 2]));
      u8 vote  = least == 0 ? NO_VOTE - 2 : most > DULL ? NO_VOTE + 1 : NO_VOTE;

      votes[i] = v[1][i + 1] == DULL ? vote : 0;
    }
  ALONG (i, own)
    OWN (item, u8, BUFFER_OUT, own)[i] = votes[i];
}

/* The dull pixels among the votes in B become part of their stroke where IN has kept them.  The
 * others are wiped, there and in the opacity in OUT.
 */
INLINE void
drawing_settle (const Item *item, const NoArgs *args)
{
  Cells own                      = cells_of (item);
  GLOBAL const u8 *restrict kept = OWN (item, u8, BUFFER_IN, own);
  GLOBAL u8 *restrict opacity    = OWN (item, u8, BUFFER_OUT, own);
  GLOBAL u8 *restrict votes      = OWN (item, u8, BUFFER_B, own);

  ALONG (i, own)
    {
      u8 vote = votes[i], own_opacity = opacity[i], settled = kept[i] ? NO_VOTE : 0;

      vote       = vote == DULL ? settled : vote;
      opacity[i] = ((vote == 0) & (votes[i] != 0)) ? 0 : own_opacity;
      votes[i]   = vote;
    }
}
