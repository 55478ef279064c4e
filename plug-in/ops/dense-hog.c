#include "ops/dense-hog.h"

#include <math.h>
#include <string.h>

gint
tessera_dense_count_votes (gint width)
{
  return TESSERA_ROUND_UP (width, ROW_MARGIN) + ROW_MARGIN;
}

TesseraBuffer *
tessera_dense_factors_new (TesseraDevice *device, gint cell, gint block)
{
  gint           side  = cell * block;
  gdouble        sigma = side / 4.0;
  TesseraBuffer *buffer
      = tessera_buffer_new (device, sizeof (gfloat) * side * (block + 1), TESSERA_BUFFER_SHARED);
  gfloat *factors = memset (buffer->host, 0, buffer->size);

  /* OpenCV centres its Gaussian on the pixel after the middle. */
  for (gint c = 0; c < block; c++)
    for (gint t = 0; t < side; t++)
      *factors++ = (gfloat) (exp (-pow (t - side / 2.0, 2) / (2 * sigma * sigma))
                             * fmax (1 - fabs ((t + 0.5) / cell - 0.5 - c), 0));
  tessera_buffer_upload (buffer, buffer->size);
  return buffer;
}

void
tessera_dense_sum_blocks (const BlockShape    *shape,
                          gint                 rows,
                          const TesseraBuffer *factors,
                          const TesseraBuffer *votes,
                          const TesseraBuffer *blocks)
{
  TesseraDevice *device = blocks->device;
  BlockShape     args   = *shape;
  gint           packet = DENSE_PACKET_ON (device->tuning.gpu_shape, args.cell * args.block,
                                           args.cell >> args.halves);
  gint           steps  = DENSE_STEPS (device->tuning.gpu_shape, args.cell, args.block, args.bins);
  gint           most   = MAX (TESSERA_LONGEST_LOOP / (4 * args.cell * DENSE_COLUMNS_ON (TRUE)), 1);

  args.usual = args.cell == USUAL_CELL && args.block == USUAL_BLOCK && args.bins == USUAL_BINS;
  for (args.first_step = 0; args.first_step < steps; args.first_step = args.end_step)
    {
      args.end_step = MIN (args.first_step + most, steps);
      tessera_device_launch (
          device,
          &(TesseraLaunch){ &tessera_kernel_dense_blocks, .args = &args,
                            .domain.items = TESSERA_DIVIDE_UP (args.across, packet) * rows,
                            .buffers
                            = { [BUFFER_A] = factors, [BUFFER_B] = votes, [BUFFER_C] = blocks } });
    }
}
