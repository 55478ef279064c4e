/* What a kernel needs to pick cells of a plane of bytes at random. */
#include "filters/walk/walk.h"

ByteSums
tessera_sampler_fill (TesseraBuffer **sampler, const TesseraPlane *plane, gint floor)
{
  TesseraDevice *device = plane->device;
  TesseraLaunch  launch = { &tessera_kernel_sampler_rows,
                            .domain = { .source_width  = plane->width,
                                        .source_height = plane->height,
                                        .items         = plane->height },
                            &(SamplerArgs){ floor }, .buffers[BUFFER_IN] = plane };

  if (! *sampler)
    *sampler = tessera_buffer_new_from (device, NULL,
                                        sizeof (ByteSums) * (plane->height + 1)
                                            + sizeof (guint32) * plane->height
                                                  * SAMPLER_BLOCKS (plane->width));
  launch.buffers[BUFFER_OUT] = *sampler;
  tessera_device_launch (device, &launch);
  launch.kernel       = &tessera_kernel_sampler_total;
  launch.domain.items = 1;
  tessera_device_launch (device, &launch);
  return *(ByteSums *) tessera_buffer_download (*sampler, sizeof (ByteSums));
}
