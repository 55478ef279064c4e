/* Changes to finished lines, whose opacity is a plane of bytes. */
#include "filters/ink/ink.h"

#include <math.h>

#include "kernels/ink/mend.h"
#include "ops/morphology.h"

void
tessera_lines_close_gaps (TesseraPlane *opacity, gint gap)
{
  /* The reach covers the room that has to open beside the widest narrow. */
  GapsArgs                 args    = { gap, gap * 5 / 8 + 4 };
  g_autoptr (TesseraPlane) columns = tessera_bytes_like (opacity);
  g_autoptr (TesseraPlane) nearest = tessera_bytes_like (opacity);
  g_autoptr (TesseraPlane) bridges = tessera_bytes_like (opacity);

  tessera_plane_compute (&tessera_kernel_gaps_columns, &args, 2 * args.reach,
                         TESSERA_PLANES ([BUFFER_IN] = opacity, [BUFFER_OUT] = columns));
  tessera_plane_compute (
      &tessera_kernel_gaps_nearest, &args, 2 * args.reach,
      TESSERA_PLANES ([BUFFER_IN] = columns, [BUFFER_OUT] = nearest, [BUFFER_B] = bridges));
  tessera_plane_compute (
      &tessera_kernel_gaps_bridge, &args, 2 * args.reach,
      TESSERA_PLANES ([BUFFER_IN] = columns, [BUFFER_A] = nearest, [BUFFER_OUT] = bridges));
  tessera_plane_compute (&tessera_kernel_weight_trace, &(TraceArgs){ FALSE }, 9,
                         TESSERA_PLANES ([BUFFER_IN] = bridges, [BUFFER_OUT] = opacity));
}

static TesseraPlane *
spread (const TesseraPlane *opacity, gdouble weight)
{
  WeightArgs args = { (gint) ceil (fabs (weight)), weight < 0 };
  gfloat     covers[(2 * TESSERA_MOST_WEIGHT + 1) * (2 * TESSERA_MOST_WEIGHT + 1)];
  gint       n = 0;

  for (gint y = -args.radius; y <= args.radius; y++)
    for (gint x = -args.radius; x <= args.radius; x++)
      covers[n++] = (gfloat) round (128 * CLAMP (fabs (weight) + 1 - hypot (x, y), 0, 1));
  return tessera_plane_compute (&tessera_kernel_weight_spread, &args, n,
                                TESSERA_PLANES ([BUFFER_IN] = opacity,
                                                [BUFFER_C]  = tessera_buffer_new_from (
                                                     opacity->device, covers, sizeof *covers * n),
                                                [BUFFER_OUT] = tessera_bytes_like (opacity)));
}

void
tessera_lines_change_weight (TesseraPlane **opacity, gdouble weight)
{
  TesseraPlane *changed = spread (*opacity, weight);

  /* Erosion alone would wipe out the thin lines, so their middles are drawn back in. */
  if (weight < 0)
    {
      g_autoptr (TesseraPlane) middles
          = tessera_plane_thin (*opacity, LEAST_LINE, (gint) ceil (-1.5 * weight) + 2);

      tessera_plane_compute (
          &tessera_kernel_weight_trace, &(TraceArgs){ TRUE }, 9,
          TESSERA_PLANES ([BUFFER_IN] = middles, [BUFFER_B] = *opacity, [BUFFER_OUT] = changed));
    }
  tessera_buffer_replace (opacity, changed);
}
