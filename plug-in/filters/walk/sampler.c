#include "filters/walk/sampler.h"

ByteSums
tessera_sampler_fill (TesseraBuffer **sampler, const TesseraGrid *grid, gint floor)
{
  TesseraDevice *device = grid->buffer->device;
  TesseraLaunch  launch
      = { &tessera_kernel_sampler_rows,
          .frame
          = { .source_width = grid->width, .source_height = grid->height, .items = grid->height },
          &(SamplerArgs){ floor }, .buffers[BUFFER_IN] = grid->buffer };

  if (! *sampler)
    *sampler = tessera_buffer_new (device, sizeof (ByteSums) * (grid->height + 1)
                                               + sizeof (guint32) * grid->height
                                                     * SAMPLER_BLOCKS (grid->width));
  launch.buffers[BUFFER_OUT] = *sampler;
  tessera_device_launch (device, &launch);
  launch.kernel      = &tessera_kernel_sampler_total;
  launch.frame.items = 1;
  tessera_device_launch (device, &launch);
  return *(ByteSums *) tessera_buffer_download (*sampler, sizeof (ByteSums));
}
