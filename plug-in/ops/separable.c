#include "ops/separable.h"

TesseraPlane *
tessera_filter_axis (const TesseraPlane *plane,
                     TesseraRect         known,
                     FilterArgs          args,
                     const gfloat       *table,
                     TesseraRect         wanted,
                     TesseraPlaneType    type)
{
  gsize                     floats = args.slides
                                         ? (gsize) args.taps
                                         : (gsize) (args.taps + 1) * (args.vertical ? wanted.height : wanted.width);
  g_autoptr (TesseraBuffer) weights
      = table ? tessera_buffer_new_from (plane->device, table, floats * sizeof *table) : NULL;
  TesseraPlane *out = tessera_plane_new (plane->device, wanted.width, wanted.height, type);

  out->x          = wanted.x;
  out->y          = wanted.y;
  args.from_bytes = plane->format.depth == 8;
  args.to_bytes   = out->format.depth == 8;
  args.stride     = plane->stride / (plane->format.depth / 8);
  args.start      = (known.y - plane->y) * args.stride + known.x - plane->x;
  args.width      = known.width;
  args.height     = known.height;
  args.x += wanted.x - known.x;
  args.y += wanted.y - known.y;
  return tessera_plane_compute (
      &tessera_kernel_plane_filter, &args, args.taps,
      TESSERA_PLANES ([BUFFER_IN] = plane, [BUFFER_A] = weights, [BUFFER_OUT] = out));
}
