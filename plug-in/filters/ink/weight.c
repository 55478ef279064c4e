/* Thickens or thins finished lines, whose opacity is a plane of bytes. */
#include "filters/ink/ink.h"

#include <math.h>

#include "kernels/ink/weight.h"
#include "ops/morphology.h"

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
          = tessera_plane_thin (*opacity, TESSERA_LEAST_LINE, (gint) ceil (-1.5 * weight) + 2);

      tessera_plane_compute (
          &tessera_kernel_weight_trace, NULL, 9,
          TESSERA_PLANES ([BUFFER_IN] = middles, [BUFFER_B] = *opacity, [BUFFER_OUT] = changed));
    }
  tessera_buffer_replace (opacity, changed);
}
