#include "job/grid-filters.h"

#include <math.h>

static TesseraGrid *
filter_axis (const TesseraGrid *in,
             FilterArgs         args,
             const gfloat      *rows,
             gint               length,
             TesseraGridType    type)
{
  TesseraDevice          *device = in->buffer->device;
  g_autoptr (TesseraGrid) table
      = tessera_grid_new_table (device, rows, (gsize) (args.taps + 1) * (args.slides ? 1 : length));
  TesseraGrid *out = tessera_grid_new (device, args.vertical ? in->width : length,
                                       args.vertical ? length : in->height, type);

  args.from_bytes = in->type == TESSERA_GRID_BYTES;
  args.to_bytes   = type == TESSERA_GRID_BYTES;
  tessera_grid_launch (&tessera_kernel_grid_filter, &args, args.taps,
                       TESSERA_GRIDS ([BUFFER_IN] = in, [BUFFER_A] = table, [BUFFER_OUT] = out));
  return out;
}

static TesseraGrid *
slide (const TesseraGrid *grid, gint combine, gint taps, const gfloat *row, gint margin)
{
  TesseraGridType type = grid->type == TESSERA_GRID_BYTES ? grid->type : TESSERA_GRID_FLOATS;
  g_autoptr (TesseraGrid) half = filter_axis (grid, (FilterArgs){ combine, FALSE, TRUE, taps }, row,
                                              grid->width + 2 * margin, type);

  return filter_axis (half, (FilterArgs){ combine, TRUE, TRUE, taps }, row,
                      grid->height + 2 * margin, type);
}

TesseraGrid *
tessera_grid_blur (const TesseraGrid *grid, gdouble sigma, gint combine)
{
  gint               radius = (gint) ceil (3 * sigma), taps = 2 * radius + 1;
  g_autofree gfloat *row = g_new (gfloat, taps + 1);
  gdouble            sum = 0;

  row[0] = (gfloat) -radius;
  for (gint k = -radius; k <= radius; k++)
    sum += exp (-0.5 * pow (k / sigma, 2));
  for (gint k = -radius; k <= radius; k++)
    row[1 + radius + k] = (gfloat) (exp (-0.5 * pow (k / sigma, 2)) / sum);
  return slide (grid, combine, taps, row, 0);
}

TesseraGrid *
tessera_grid_spread (const TesseraGrid *grid, gint combine, gint radius, gint margin)
{
  g_autofree gfloat *row = g_new0 (gfloat, 2 * radius + 2);

  row[0] = (gfloat) (-radius - margin);
  return slide (grid, combine, 2 * radius + 1, row, margin);
}

/* Without the margin, a slope towards the edge would be filled in. */
TesseraGrid *
tessera_grid_close (const TesseraGrid *grid, gint radius, gint more)
{
  /* A square that is larger than the grid closes no more. */
  gint                    half    = MIN (radius, MAX (grid->width, grid->height));
  g_autoptr (TesseraGrid) dilated = tessera_grid_spread (grid, COMBINE_MOST, half, half);

  return tessera_grid_spread (dilated, COMBINE_LEAST, half + more, -half);
}

TesseraGrid *
tessera_grid_gather (const TesseraGrid *grid, gint combine, gint n)
{
  gint               width = TESSERA_DIVIDE_UP (grid->width, n);
  g_autofree gfloat *rows  = g_new0 (gfloat, (gsize) width * (n + 1));

  for (gint x = 0; x < width; x++)
    rows[(gsize) x * (n + 1)] = (gfloat) (x * n);
  return filter_axis (grid, (FilterArgs){ combine, .taps = n }, rows, width, TESSERA_GRID_SHARED);
}

/* The cubic is Catmull and Rom's. */
static gdouble
weight_at (TesseraResize how, gdouble x)
{
  if (how == TESSERA_RESIZE_LINEAR)
    return MAX (1 - x, 0);
  return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
}

static TesseraGrid *
resize_axis (const TesseraGrid *grid,
             gboolean           vertical,
             gint               length,
             gdouble            step,
             TesseraResize      how,
             TesseraGridType    type)
{
  gdouble            wide = MAX (step, 1), reach = wide * (how == TESSERA_RESIZE_LINEAR ? 1 : 2);
  gint               taps = (gint) ceil (2 * reach);
  g_autofree gfloat *rows = g_new (gfloat, (gsize) length * (taps + 1));

  for (gint i = 0; i < length; i++)
    {
      gfloat *row    = rows + (gsize) i * (taps + 1);
      gdouble centre = (i + 0.5) * step - 0.5, first = floor (centre - reach) + 1, sum = 0;

      row[0] = (gfloat) first;
      for (gint k = 0; k < taps; k++)
        sum += weight_at (how, fabs (first + k - centre) / wide);
      for (gint k = 0; k < taps; k++)
        row[1 + k] = (gfloat) (weight_at (how, fabs (first + k - centre) / wide) / sum);
    }
  return filter_axis (grid, (FilterArgs){ COMBINE_SUM, vertical, .taps = taps }, rows, length,
                      type);
}

/* Rows are slower to resize than columns, so that is done when there are fewer of them. */
TesseraGrid *
tessera_grid_resize (const TesseraGrid *grid,
                     gint               width,
                     gint               height,
                     TesseraResize      how,
                     TesseraGridType    type)
{
  gboolean shrinks    = height < grid->height;
  gint     lengths[2] = { width, height };
  gdouble  steps[2]   = { (gdouble) grid->width / width, (gdouble) grid->height / height };
  g_autoptr (TesseraGrid) half
      = resize_axis (grid, shrinks, lengths[shrinks], steps[shrinks], how, TESSERA_GRID_FLOATS);

  return resize_axis (half, ! shrinks, lengths[! shrinks], steps[! shrinks], how, type);
}

TesseraGrid *
tessera_grid_resize_rows (const TesseraGrid *grid, gint width, gdouble step, TesseraResize how)
{
  return resize_axis (grid, FALSE, width, step, how, TESSERA_GRID_FLOATS);
}

static TesseraField
field_like (const TesseraGrid *grid)
{
  return (TesseraField){ tessera_grid_new_like (grid, TESSERA_GRID_FLOATS),
                         tessera_grid_new_like (grid, TESSERA_GRID_FLOATS) };
}

TesseraField
tessera_grid_find_tensor (const TesseraGrid *grid, gdouble sigma)
{
  g_auto (TesseraField) sharp = field_like (grid);

  tessera_grid_launch (
      &tessera_kernel_grid_tensor, &(NoArgs){ 0 }, 9,
      TESSERA_GRIDS ([BUFFER_IN] = grid, [BUFFER_OUT] = sharp.x, [BUFFER_B] = sharp.y));
  return (TesseraField){ tessera_grid_blur (sharp.x, sigma, COMBINE_SUM),
                         tessera_grid_blur (sharp.y, sigma, COMBINE_SUM) };
}

TesseraField
tessera_grid_find_flow (const TesseraGrid *grid, gdouble sigma)
{
  g_auto (TesseraField) tensor = tessera_grid_find_tensor (grid, sigma);
  TesseraField          flow   = field_like (grid);

  tessera_grid_launch (&tessera_kernel_grid_flow, &(NoArgs){ 0 }, 2,
                       TESSERA_GRIDS ([BUFFER_IN] = tensor.x, [BUFFER_A] = tensor.y,
                                      [BUFFER_OUT] = flow.x, [BUFFER_B] = flow.y));
  return flow;
}

void
tessera_field_clear (TesseraField *field)
{
  g_clear_pointer (&field->x, tessera_grid_free);
  g_clear_pointer (&field->y, tessera_grid_free);
}
