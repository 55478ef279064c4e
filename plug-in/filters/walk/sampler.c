#include "filters/walk/sampler.h"

ByteSums
tessera_sampler_fill (TesseraBuffer **sampler, const TesseraPlane *plane, gint floor)
{
  TesseraDevice *device = plane->buffer->device;
  TesseraLaunch  launch = { &tessera_kernel_sampler_rows,
                            .domain = { .source_width  = plane->width,
                                        .source_height = plane->height,
                                        .items         = plane->height },
                            &(SamplerArgs){ floor }, .buffers[BUFFER_IN] = plane->buffer };

  if (! *sampler)
    *sampler = tessera_buffer_new (device, sizeof (ByteSums) * (plane->height + 1)
                                               + sizeof (guint32) * plane->height
                                                     * SAMPLER_BLOCKS (plane->width));
  launch.buffers[BUFFER_OUT] = *sampler;
  tessera_device_launch (device, &launch);
  launch.kernel       = &tessera_kernel_sampler_total;
  launch.domain.items = 1;
  tessera_device_launch (device, &launch);
  return *(ByteSums *) tessera_buffer_download (*sampler, sizeof (ByteSums));
}
