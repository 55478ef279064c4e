/* Arrays of bytes or floats that the device holds whole, for work that looks far and wide.
 *
 * Nothing here reports an error: it sticks to the device, and tessera_job_check () finds it.
 */
#pragma once

#include "job/job.h"
#include "kernels/plane/plane.h"

/* A plane of the picture's size may have this many cells. */
#define TESSERA_LARGEST_PLANE 5e8

typedef enum
{
  TESSERA_PLANE_FLOATS,
  TESSERA_PLANE_BYTES,
  TESSERA_PLANE_SHARED /* words, which the host can fetch and send */
} TesseraPlaneType;

typedef struct
{
  TesseraBuffer   *buffer;
  gint             width, height;
  TesseraPlaneType type;
} TesseraPlane;

/* Its cells are undefined until a kernel has written them. */
TesseraPlane *
tessera_plane_new (TesseraDevice *device, gint width, gint height, TesseraPlaneType type);
TesseraPlane *tessera_plane_new_like (const TesseraPlane *other, TesseraPlaneType type);
/* Words that are all 0. */
TesseraPlane *tessera_plane_new_cleared (TesseraDevice *device, gint width, gint height);
/* One row of floats, for a kernel to look things up in. */
TesseraPlane *tessera_plane_new_table (TesseraDevice *device, const gfloat *floats, gsize n);
void          tessera_plane_free (TesseraPlane *plane);
/* Frees the first, and puts the second in its place. */
void tessera_plane_replace (TesseraPlane **plane, TesseraPlane *next);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraPlane, tessera_plane_free)

/* The planes of a launch, as in TESSERA_GRIDS ([BUFFER_IN] = a, [BUFFER_OUT] = b). */
#define TESSERA_GRIDS(...) ((const TesseraPlane *const[N_BUFFERS]){ __VA_ARGS__ })

/* Runs a kernel over the plane in OUT.  `taps` is roughly how many cells it reads for each. */
void tessera_plane_launch (const TesseraKernel      *kernel,
                           gconstpointer             args,
                           gint                      taps,
                           const TesseraPlane *const planes[N_BUFFERS]);

/* Fails in a plan whose area is too large for a plane. */
gboolean tessera_plane_check_area (const TesseraJob *job, GError **error);
/* One of the tones of kernels/grid/grid.h, as a byte for each pixel of the job's area.  It is a
 * step that is `share` of the rest.
 */
TesseraPlane *tessera_plane_read_tone (TesseraJob *job, gint tone, gdouble share, GError **error);

/* The levels, from 0 to 255, below which those shares of the cells of a shared plane lie. */
void tessera_plane_find_levels (const TesseraPlane *floats,
                                const gdouble      *shares,
                                gdouble            *levels,
                                gint                n);
