/* Filters on grids.  Each makes a new grid, and takes the edge to go on beyond it. */
#pragma once

#include "job/grid.h"

typedef enum
{
  TESSERA_RESIZE_LINEAR,
  TESSERA_RESIZE_CUBIC
} TesseraResize;

/* A Gaussian, of the cells or of their sizes.  Bytes stay bytes. */
TesseraGrid *tessera_grid_blur (const TesseraGrid *grid, gdouble sigma, gint combine);
/* The most or the least of the square around each cell.  The result has `margin` more cells on
 * every side, or fewer.
 */
TesseraGrid *tessera_grid_spread (const TesseraGrid *grid, gint combine, gint radius, gint margin);
/* The closing over such a square, eroded by `more` cells. */
TesseraGrid *tessera_grid_close (const TesseraGrid *grid, gint radius, gint more);
/* The most or the least of each `n` cells of a row. */
TesseraGrid *tessera_grid_gather (const TesseraGrid *grid, gint combine, gint n);

/* Averages where it shrinks. */
TesseraGrid *tessera_grid_resize (const TesseraGrid *grid,
                                  gint               width,
                                  gint               height,
                                  TesseraResize      how,
                                  TesseraGridType    type);
/* Floats, in rows of which each cell is `step` of the grid's. */
TesseraGrid *
tessera_grid_resize_rows (const TesseraGrid *grid, gint width, gdouble step, TesseraResize how);

/* Two grids of floats. */
typedef struct
{
  TesseraGrid *x, *y;
} TesseraField;

/* The gradient of floats, squared as a complex number and then blurred. */
TesseraField tessera_grid_find_tensor (const TesseraGrid *grid, gdouble sigma);
/* Unit vectors along the edges, from that tensor.  Their signs mean nothing. */
TesseraField tessera_grid_find_flow (const TesseraGrid *grid, gdouble sigma);
void         tessera_field_clear (TesseraField *field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraField, tessera_field_clear)
