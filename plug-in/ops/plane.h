/* Makes planes, and runs kernels on those whose rows are packed.
 *
 * Nothing here reports an error: it sticks to the device, and tessera_source_check () finds it.
 */
#pragma once

#include "compute/buffer.h"
#include "kernels/plane/plane.h"

/* A plane of a whole picture may have this many pixels. */
#define TESSERA_LARGEST_PLANE 5e8
/* The `scratch_bytes` of a pass that makes planes of floats.  It leaves room for their padding. */
#define TESSERA_FLOAT_SCRATCH (2.0 * sizeof (gfloat))

#define TESSERA_FLOATS ((TesseraFormat){ 32, 1 })

/* For kernels that read and write whole packets: its rows are aligned as those of a strip are. */
TesseraPlane *tessera_plane_new_padded (TesseraDevice    *device,
                                        TesseraRect       rect,
                                        TesseraFormat     format,
                                        TesseraBufferKind kind);

/* A padded plane of at least `rect`, in which column `x` is aligned. */
TesseraPlane *
tessera_plane_new_around (TesseraDevice *device, TesseraRect rect, gint x, TesseraFormat format);
TesseraPlane *
tessera_plane_new_packed (TesseraDevice *device, TesseraRect rect, TesseraFormat format);

typedef enum
{
  TESSERA_PLANE_FLOATS,
  TESSERA_PLANE_BYTES,
  TESSERA_PLANE_SHARED, /* words, which the host can fetch and send */
  TESSERA_PLANE_SHARED_BYTES
} TesseraPlaneType;

/* These have one channel and packed rows.  Their pixels are undefined until a kernel writes them.
 */
TesseraPlane *
tessera_plane_new (TesseraDevice *device, gint width, gint height, TesseraPlaneType type);
TesseraPlane *tessera_bytes_like (const TesseraPlane *other);
TesseraPlane *tessera_floats_like (const TesseraPlane *other);
/* Words that are all 0. */
TesseraPlane *tessera_plane_new_cleared (TesseraDevice *device, gint width, gint height);

TesseraRect tessera_plane_get_rect (const TesseraPlane *self);

/* The planes of a launch, as in TESSERA_PLANES ([BUFFER_IN] = a, [BUFFER_OUT] = b). */
#define TESSERA_PLANES(...) ((const TesseraPlane *const[N_BUFFERS]){ __VA_ARGS__ })

/* Runs a kernel over the plane in OUT, and returns that.  `taps` is roughly how many pixels it
 * reads for each.
 */
TesseraPlane *tessera_plane_compute (const TesseraKernel      *kernel,
                                     gconstpointer             args,
                                     gint                      taps,
                                     const TesseraPlane *const planes[N_BUFFERS]);
