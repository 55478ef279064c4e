#include "filters/ink/mend.h"

#include <math.h>

#include "kernels/ink/mend.h"

void
tessera_lines_close_gaps (TesseraPlane *opacity, gint gap)
{
  /* The reach covers the room that has to open beside the widest narrow. */
  GapsArgs                 args    = { gap, gap * 5 / 8 + 4 };
  g_autoptr (TesseraPlane) columns = tessera_plane_new_like (opacity, TESSERA_PLANE_BYTES);
  g_autoptr (TesseraPlane) nearest = tessera_plane_new_like (opacity, TESSERA_PLANE_BYTES);
  g_autoptr (TesseraPlane) bridges = tessera_plane_new_like (opacity, TESSERA_PLANE_BYTES);

  tessera_plane_launch (&tessera_kernel_gaps_columns, &args, 2 * args.reach,
                        TESSERA_GRIDS ([BUFFER_IN] = opacity, [BUFFER_OUT] = columns));
  tessera_plane_launch (
      &tessera_kernel_gaps_nearest, &args, 2 * args.reach,
      TESSERA_GRIDS ([BUFFER_IN] = columns, [BUFFER_OUT] = nearest, [BUFFER_B] = bridges));
  tessera_plane_launch (
      &tessera_kernel_gaps_bridge, &args, 2 * args.reach,
      TESSERA_GRIDS ([BUFFER_IN] = columns, [BUFFER_A] = nearest, [BUFFER_OUT] = bridges));
  tessera_plane_launch (&tessera_kernel_weight_trace, &(TraceArgs){ FALSE }, 9,
                        TESSERA_GRIDS ([BUFFER_IN] = bridges, [BUFFER_OUT] = opacity));
}

static TesseraPlane *
spread (const TesseraPlane *opacity, gdouble weight)
{
  WeightArgs               args = { (gint) ceil (fabs (weight)), weight < 0 };
  gfloat                   covers[(2 * TESSERA_MOST_WEIGHT + 1) * (2 * TESSERA_MOST_WEIGHT + 1)];
  gint                     n     = 0;
  g_autoptr (TesseraPlane) table = NULL;
  TesseraPlane            *out   = tessera_plane_new_like (opacity, TESSERA_PLANE_BYTES);

  for (gint y = -args.radius; y <= args.radius; y++)
    for (gint x = -args.radius; x <= args.radius; x++)
      covers[n++] = (gfloat) round (128 * CLAMP (fabs (weight) + 1 - hypot (x, y), 0, 1));
  table = tessera_plane_new_table (opacity->buffer->device, covers, n);
  tessera_plane_launch (
      &tessera_kernel_weight_spread, &args, n,
      TESSERA_GRIDS ([BUFFER_IN] = opacity, [BUFFER_C] = table, [BUFFER_OUT] = out));
  return out;
}

/* Lines that are thinner than twice the rounds become their middles. */
static TesseraPlane *
thin (const TesseraPlane *opacity, gint rounds)
{
  g_autoptr (TesseraPlane) half  = tessera_plane_new_like (opacity, TESSERA_PLANE_BYTES);
  TesseraPlane            *whole = tessera_plane_new_like (opacity, TESSERA_PLANE_BYTES);

  for (gint i = 0; i < rounds; i++)
    {
      tessera_plane_launch (&tessera_kernel_weight_thin, &(ThinArgs){ LEAST_LINE, 0 }, 9,
                            TESSERA_GRIDS ([BUFFER_IN] = i ? whole : opacity, [BUFFER_OUT] = half));
      tessera_plane_launch (&tessera_kernel_weight_thin, &(ThinArgs){ LEAST_LINE, 1 }, 9,
                            TESSERA_GRIDS ([BUFFER_IN] = half, [BUFFER_OUT] = whole));
    }
  return whole;
}

void
tessera_lines_change_weight (TesseraPlane **opacity, gdouble weight)
{
  TesseraPlane *changed = spread (*opacity, weight);

  /* Erosion alone would wipe out the thin lines, so their middles are drawn back in. */
  if (weight < 0)
    {
      g_autoptr (TesseraPlane) middles = thin (*opacity, (gint) ceil (-1.5 * weight) + 2);

      tessera_plane_launch (
          &tessera_kernel_weight_trace, &(TraceArgs){ TRUE }, 9,
          TESSERA_GRIDS ([BUFFER_IN] = middles, [BUFFER_B] = *opacity, [BUFFER_OUT] = changed));
    }
  tessera_plane_replace (opacity, changed);
}
