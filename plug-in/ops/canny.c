/* A line may wander over the whole source before it meets a strong pixel, so
 * the ridges of all of it are kept, at one byte a pixel.
 */
#include "ops/canny.h"

#include <string.h>

#include "kernels/gradient/canny.h"
#include "ops/hysteresis.h"
#include "ops/stencil.h"

static gboolean
find_ridges (TesseraStrip *strip, gpointer data, GError **error)
{
  EdgesArgs     args;
  TesseraLaunch launch
      = tessera_gradient_launch (data, strip, &tessera_kernel_canny_ridges, 2, &args);

  args.invert = args.scale_width = 0;
  tessera_device_launch_spans (strip->device, &launch);
  return TRUE;
}

gboolean
tessera_canny_draw (TesseraGradient *gradient, GError **error)
{
  TesseraJob *job = gradient->job;
  /* Rows of two tiles are aligned as a CPU driver needs to use them in place. */
  g_autoptr (TesseraBitmap) plane
      = tessera_bitmap_new (&job->source->bounds, (TesseraFormat){ 8, 1 }, 2 * LINK_WIDTH, error);
  StencilArgs args = {
    .fill = FILL_INK, .transparent = TRUE, .invert = gradient->args.invert, .least = RIDGE_STRONG
  };
  TesseraPass pass;

  if (! plane)
    return FALSE;
  pass                       = tessera_gradient_pass (gradient, &plane->surface, 2, find_ridges);
  pass.area                  = job->source->bounds;
  pass.surfaces[BUFFER_MASK] = NULL;

  memcpy (args.ink, gradient->args.ink, sizeof gradient->args.ink);
  memcpy (args.paper, args.ink, sizeof args.ink);
  args.ink[3] = (gfloat) tessera_white (pass.depth);

  return tessera_job_run_pass (job, &pass, 0.5, error) && tessera_link_ridges (job, plane, error)
         && tessera_stencil_paint (job, plane, &args, NULL, error);
}
