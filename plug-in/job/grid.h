/* Arrays of bytes or floats that the device holds whole, for work that looks far and wide.
 *
 * Nothing here reports an error: it sticks to the device, and tessera_job_check () finds it.
 */
#pragma once

#include "job/job.h"
#include "kernels/grid/grid.h"

/* A grid of the picture's size may have this many cells. */
#define TESSERA_LARGEST_GRID 5e8

typedef enum
{
  TESSERA_GRID_FLOATS,
  TESSERA_GRID_BYTES,
  TESSERA_GRID_SHARED /* words, which the host can fetch and send */
} TesseraGridType;

typedef struct
{
  TesseraBuffer  *buffer;
  gint            width, height;
  TesseraGridType type;
} TesseraGrid;

/* Its cells are undefined until a kernel has written them. */
TesseraGrid *
tessera_grid_new (TesseraDevice *device, gint width, gint height, TesseraGridType type);
TesseraGrid *tessera_grid_new_like (const TesseraGrid *other, TesseraGridType type);
/* Words that are all 0. */
TesseraGrid *tessera_grid_new_cleared (TesseraDevice *device, gint width, gint height);
/* One row of floats, for a kernel to look things up in. */
TesseraGrid *tessera_grid_new_table (TesseraDevice *device, const gfloat *floats, gsize n);
void         tessera_grid_free (TesseraGrid *grid);
/* Frees the first, and puts the second in its place. */
void tessera_grid_replace (TesseraGrid **grid, TesseraGrid *next);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraGrid, tessera_grid_free)

/* The grids of a launch, as in TESSERA_GRIDS ([BUFFER_IN] = a, [BUFFER_OUT] = b). */
#define TESSERA_GRIDS(...) ((const TesseraGrid *const[N_BUFFERS]){ __VA_ARGS__ })

/* Runs a kernel over the grid in OUT.  `taps` is roughly how many cells it reads for each. */
void tessera_grid_launch (const TesseraKernel     *kernel,
                          gconstpointer            args,
                          gint                     taps,
                          const TesseraGrid *const grids[N_BUFFERS]);

/* Fails in a plan whose area is too large for a grid. */
gboolean tessera_grid_check_area (const TesseraJob *job, GError **error);
/* One of the tones of kernels/grid/grid.h, as a byte for each pixel of the job's area.  It is a
 * step that is `share` of the rest.
 */
TesseraGrid *tessera_grid_read_tone (TesseraJob *job, gint tone, gdouble share, GError **error);

/* The levels, from 0 to 255, below which those shares of the cells of a shared grid lie. */
void tessera_grid_find_levels (const TesseraGrid *floats,
                               const gdouble     *shares,
                               gdouble           *levels,
                               gint               n);
