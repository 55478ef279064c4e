/* OpenCV's HOG: a strip's votes, and blocks from any votes.
 *
 * A vote's weight in a cell is one factor for its row times one for its column, so a block is
 * summed down its columns first and then across.
 *
 * Buffers: A has those factors, a row for each cell of a block's side and then one of zeros; B has
 * the votes, and C gets the blocks.
 */
#pragma once

#include "kernels/dense-hog/votes.cl"
#include "kernels/gradient/gradient.cl"

#define DENSE_COLUMNS DENSE_COLUMNS_ON (GPU)

/* A block whose norm is this keeps half of its weight in a cosine.  Noise of a level or two gives
 * about as much, and an edge of fifty levels ten times that.
 */
#define FAINT_BLOCK 3.0f

STAGE void
read_tones (const Item *item, int root, int x, int y, Tones *restrict tones)
{
  Operator op = { .channels = CHANNELS_STRONGEST };
  Line     lines[4];
  Packet   packet;

  open_pixels (item, x, y, 1, &packet);
  load_planes (item, &op, &packet, 1, lines);
  EACH_PLANE (c, all_planes (item, &op))
    EACH (i, PACKET + 2)
      {
        float tone = (float) lines[c][i] * (255.0f / FULL);

        /* Ties between channels must fall as they do in the same picture at 8 bits. */
        if (DEPTH == 16)
          tone = lines[c][i] == (int) (tone + 0.5f) * 257 ? (float) (int) (tone + 0.5f) : tone;
        if (DEPTH == 32)
          tone = is_finite (tone * tone * 8) ? tone : 0;
        tones[c][i] = root ? exact_root (GREATER (tone, 0.0f)) : tone;
      }
}

INLINE void
dense_vote (const Item *item, const VoteShape *shape)
{
  Span     span   = span_of (item);
  int      planes = item->domain.layout.channels;
  ToneRows tones;

  if (span.top >= span.bottom)
    return;
  tones.top = 0;
  EACH (k, 2)
    read_tones (item, shape->root, span.x, span.top - 1 + k, TONE_ROW (&tones, 1 + k));
  for (int y = span.top; y < span.bottom; y++)
    {
      advance_tones (&tones, planes);
      read_tones (item, shape->root, span.x, y + 1, TONE_ROW (&tones, 2));
      vote_densely (item, shape, planes, &tones, span.x, y);
    }
}

/* The blocks that a work item takes. */
typedef struct
{
  GLOBAL const float *factors, *votes;
  GLOBAL float       *values;
  int                 votes_in_row, pitch, n;
} Blocks;

/* The sums of columns, weighted for two cells one above the other. */
typedef struct
{
  float upper[DENSE_COLUMNS + 16] LINE_ALIGNED, lower[DENSE_COLUMNS + 16] LINE_ALIGNED;
} Columns;

/* Bin 0 also gets the votes that are within a bin of a whole turn, which is `bins`. */
INLINE void
add_row_to_columns (GLOBAL const float *restrict lengths,
                    GLOBAL const float *restrict places,
                    int   n,
                    float bin,
                    float bins,
                    float upper_factor,
                    float lower_factor,
                    float *restrict upper,
                    float *restrict lower)
{
  EACH (i, n)
    {
      float off   = places[i] - bin;
      float share = GREATER (1 - BITS_FLOAT (FLOAT_BITS (off) & 0x7fffffffu), 0.0f);

      share = bins > 0 ? share + GREATER (off - (bins - 1), 0.0f) : share;
      share *= lengths[i];
      upper[i] += upper_factor * share;
      lower[i] += lower_factor * share;
    }
}

/* Adds the columns from `from` on to one bin of one cell of every block. */
INLINE void
add_columns (const float *restrict columns,
             GLOBAL const float *restrict factors,
             int n,
             int side,
             int stride,
             int from,
             GLOBAL float *restrict values)
{
  for (int j = 0; j < n; j++)
    {
      float sum = from ? values[j] : 0;

      if (side == 16)
        EACH_FEW (t, 16)
          sum += factors[t] * columns[j * stride + t];
      else
        {
          IN_ORDER
          for (int t = 0; t < (n > 1 ? side : LESSER (side - from, DENSE_COLUMNS)); t++)
            sum += factors[from + t] * columns[j * stride + t];
        }
      values[j] = sum;
    }
}

INLINE void
sum_blocks (Blocks own, const BlockShape *shape, int cell, int block, int bins, int stride)
{
  int     side = cell * block, width = (own.n - 1) * stride + side;
  Columns columns;

  for (int step = shape->first_step; step < shape->end_step; step++)
    {
      int chunks = DENSE_CHUNKS (GPU, side), from = step % chunks * DENSE_COLUMNS;
      int b = step / chunks % bins, cy = step / chunks / bins * 2;
      int n = GPU ? DENSE_COLUMNS : (LESSER (width - from, DENSE_COLUMNS) + 15) & ~15;

      EACH (i, DENSE_COLUMNS)
        columns.upper[i] = columns.lower[i] = 0;
      for (int y = GREATER ((cy - 1) * cell, 0); y < LESSER ((cy + 3) * cell, side); y++)
        {
          GLOBAL const float *lengths = own.votes + ((ptrdiff_t) y * 2 * own.votes_in_row + from);
          float upper = own.factors[cy * side + y], lower = own.factors[(cy + 1) * side + y];

          if (b == 0)
            add_row_to_columns (lengths, lengths + own.votes_in_row, n, 0, (float) bins, upper,
                                lower, columns.upper, columns.lower);
          else
            add_row_to_columns (lengths, lengths + own.votes_in_row, n, (float) b, 0, upper, lower,
                                columns.upper, columns.lower);
        }
      for (int cx = 0; cx < block; cx++)
        {
          GLOBAL float *values
              = own.values + (ptrdiff_t) ((cx * block + cy) * bins + b) * own.pitch;

          add_columns (columns.upper, own.factors + cx * side, own.n, side, stride, from, values);
          if (cy + 1 < block)
            add_columns (columns.lower, own.factors + cx * side, own.n, side, stride, from,
                         values + (ptrdiff_t) bins * own.pitch);
        }
    }
}

/* A float for each of an item's blocks. */
typedef float ForBlocks[GPU ? 1 : DENSE_COLUMNS];

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `j` is being declared */
#define EACH_BLOCK(j, own) for (int j = 0; j < (GPU ? 1 : (own).n); j++)
#define VALUE(own, k, j) (own).values[(ptrdiff_t) (k) * (own).pitch + (j)]

/* Multiplies each block by its scale and clips it; `squares` gets the sums of its squares. */
INLINE void
scale_blocks (Blocks own,
              int    size,
              const float *restrict scales,
              float most,
              float *restrict squares)
{
  EACH_BLOCK (j, own)
  squares[j] = 0;
  for (int k = 0; k < size; k++)
    EACH_BLOCK (j, own)
    {
      float scaled = LESSER (VALUE (own, k, j) * scales[j], most);

      VALUE (own, k, j) = scaled;
      squares[j] += scaled * scaled;
    }
}

/* Takes the mean off each cell.  Noise has about as much in every bin, so little of it is left
 * afterwards.
 */
INLINE void
center_cells (Blocks own)
{
  ForBlocks means, squares;

  EACH_BLOCK (j, own)
  squares[j] = 0;
  for (int first = 0; first < USUAL_VALUES; first += USUAL_BINS)
    {
      EACH_BLOCK (j, own)
      means[j] = 0;
      for (int k = first; k < first + USUAL_BINS; k++)
        EACH_BLOCK (j, own)
      means[j] += VALUE (own, k, j) * (1.0f / USUAL_BINS);
      for (int k = first; k < first + USUAL_BINS; k++)
        EACH_BLOCK (j, own)
        {
          VALUE (own, k, j) -= means[j];
          squares[j] += VALUE (own, k, j) * VALUE (own, k, j);
        }
    }
  EACH_BLOCK (j, own)
  VALUE (own, USUAL_VALUES, j) = squares[j];
}

/* OpenCV's L2-Hys. */
STAGE void
normalize_blocks (Blocks own, int size, int centers)
{
  ForBlocks scales, norms, squares;

  EACH_BLOCK (j, own)
  scales[j] = 1;
  scale_blocks (own, size, scales, 1e30f, squares);
  EACH_BLOCK (j, own)
  {
    norms[j]  = exact_root (squares[j]);
    scales[j] = exact_inverse (norms[j] + 0.1f * (float) size);
  }
  scale_blocks (own, size, scales, 0.2f, squares);
  EACH_BLOCK (j, own)
  scales[j] = exact_inverse (exact_root (squares[j]) + 0.001f)
              * (centers ? norms[j] * exact_inverse (norms[j] + FAINT_BLOCK) : 1);
  scale_blocks (own, size, scales, 1e30f, squares);
  if (centers)
    center_cells (own);
}

/* One item for a few blocks in a row. */
INLINE void
dense_blocks (const Item *item, const BlockShape *shape)
{
  if (item->id >= item->domain.items)
    return;

  int    stride = shape->cell >> shape->halves, size = shape->block * shape->block * shape->bins;
  int    packet  = DENSE_PACKET_ON (GPU, shape->cell * shape->block, stride);
  int    packets = (shape->across + packet - 1) / packet;
  int    x = item->id % packets * packet, row = item->id / packets;
  int    stored = (shape->first_row + row) % shape->ring;
  Blocks own    = {
       BUFFER (item, float, BUFFER_A),
       BUFFER (item, float, BUFFER_B) + ((ptrdiff_t) row * 2 * shape->votes_in_row + x) * stride,
       BUFFER (item, float, BUFFER_C)
           + ((ptrdiff_t) stored * (size + shape->centers) * shape->pitch + x),
       shape->votes_in_row,
       shape->pitch,
    GPU ? 1 : LESSER (packet, shape->across - x),
  };

  /* With these numbers known, the loops across are vectorised. */
  if (shape->usual && shape->halves)
    sum_blocks (own, shape, USUAL_CELL, USUAL_BLOCK, USUAL_BINS, USUAL_CELL / 2);
  else if (shape->usual)
    sum_blocks (own, shape, USUAL_CELL, USUAL_BLOCK, USUAL_BINS, USUAL_CELL);
  else
    sum_blocks (own, shape, shape->cell, shape->block, shape->bins, stride);
  if (shape->end_step == DENSE_STEPS (GPU, shape->cell, shape->block, shape->bins))
    normalize_blocks (own, size, shape->centers);
}
