/* The votes of one level of a search's pyramid, straight from the held picture.
 *
 * Between pixels it interpolates as OpenCV's INTER_LINEAR_EXACT does: places are rounded to 1/256,
 * and results to whole levels.  The domain is a strip of the level, whose size is the source's
 * there.
 *
 * Buffers: IN is the held picture, and B gets the votes.
 */
#pragma once

#include "kernels/dense-hog/votes.cl"
#include "kernels/find/find.h"

/* A place in the held picture is the sum of a part for the column and one for the row. */
typedef struct
{
  int x[LINE_LENGTH] LINE_ALIGNED, y[LINE_LENGTH] LINE_ALIGNED;
} ColumnParts;

/* Of the four pixels around each place. */
typedef struct
{
  int   first[LINE_LENGTH] LINE_ALIGNED;
  u32   upper[2 * LINE_LENGTH] LINE_ALIGNED, lower[2 * LINE_LENGTH] LINE_ALIGNED;
  Tones right, down; /* how far the place is from the first */
} Corners;

INLINE int
in_256ths (i64 place)
{
  return (int) ((place + ((i64) 1 << (WARP_BITS - 9))) >> (WARP_BITS - 8));
}

/* As OpenCV continues a picture by one pixel. */
INLINE int
mirrored (int place, int size)
{
  return place < 0 ? -place : place >= size ? GREATER (2 * size - 2 - place, 0) : place;
}

INLINE void
interpolate (const LevelArgs *args,
             int              planes,
             int              root,
             int              n,
             const Corners *restrict corners,
             Tones *restrict tones)
{
  float unit = args->unit;

  EACH (i, n)
    EACH_FEW (c, 3)
      if (c < planes)
        {
          float four[4];

          EACH_FEW (k, 4)
            four[k] = (float) (int) ((k < 2 ? corners->upper : corners->lower)[2 * i + k % 2]
                                         >> (HELD_COLOR_BITS * c)
                                     & HELD_MOST (planes));

          float upper = four[0] + (four[1] - four[0]) * corners->right[i];
          float lower = four[2] + (four[3] - four[2]) * corners->right[i];
          float tone  = (float) (int) (upper + (lower - upper) * corners->down[i] + 0.5f) * unit;

          tones[c][i] = root ? exact_root (tone) : tone;
        }
}

STAGE void
sample_row (const Item      *item,
            const LevelArgs *args,
            const ColumnParts *restrict parts,
            int n,
            int y,
            Tones *restrict tones)
{
  GLOBAL const u32 *held  = BUFFER (item, u32, BUFFER_IN);
  int               width = args->held_width, height = args->held_height;
  int               row    = mirrored (item->domain.y + y, item->domain.source_height);
  int               x_part = in_256ths (row * args->warp.x_by_row);
  int               y_part = in_256ths (args->warp.y + row * args->warp.y_by_row);
  Corners           corners;

  EACH (i, n)
    {
      int across = WITHIN (parts->x[i] + x_part, 0, (width - 1) * 256);
      int down   = WITHIN (parts->y[i] + y_part, 0, (height - 1) * 256);
      int left = LESSER (across >> 8, width - 2), top = LESSER (down >> 8, height - 2);

      corners.first[i] = top * width + left;
      corners.right[i] = (float) (across - left * 256) * (1.0f / 256);
      corners.down[i]  = (float) (down - top * 256) * (1.0f / 256);
    }
  EACH (i, n)
    {
      GLOBAL const u32 *first = held + corners.first[i];

      EACH_FEW (k, 2)
        corners.upper[2 * i + k] = first[k];
      EACH_FEW (k, 2)
        corners.lower[2 * i + k] = first[width + k];
    }
  if (args->planes == 1)
    interpolate (args, 1, args->shape.root, n, &corners, tones);
  else if (args->shape.root)
    interpolate (args, 3, 1, n, &corners, tones);
  else
    interpolate (args, 3, 0, n, &corners, tones);
}

INLINE void
find_vote (const Item *item, const LevelArgs *args)
{
  Span        span = span_of (item);
  int         n    = pixels_in_packet (item, span.x) + (GPU ? 2 : 16);
  ColumnParts parts;
  ToneRows    tones;

  if (span.top >= span.bottom)
    return;
  EACH (i, n)
    {
      int column = mirrored (span.x - 1 + i, item->domain.source_width);

      parts.x[i] = in_256ths (args->warp.x + column * args->warp.x_by_column);
      parts.y[i] = in_256ths (column * args->warp.y_by_column);
    }
  tones.top = 0;
  EACH (k, 2)
    sample_row (item, args, &parts, n, span.top - 1 + k, TONE_ROW (&tones, 1 + k));
  for (int y = span.top; y < span.bottom; y++)
    {
      advance_tones (&tones, args->planes);
      sample_row (item, args, &parts, n, y + 1, TONE_ROW (&tones, 2));
      vote_densely (item, &args->shape, args->planes, &tones, span.x, y);
    }
}
