/* A line may wander over the whole source before it meets a strong pixel, so
 * the ridges of all of it are kept, at one byte a pixel.
 */
#include "filters/edges/canny.h"

#include <string.h>

#include "filters/edges/hysteresis.h"
#include "job/stencil.h"
#include "kernels/edges/canny.h"

static gboolean
find_ridges (TesseraBand *band, gpointer data, GError **error)
{
  EdgesArgs     args;
  TesseraLaunch launch
      = tessera_gradient_launch (data, band, &tessera_kernel_canny_ridges, 2, &args);

  args.invert = args.scale_width = 0;
  tessera_device_launch_spans (band->device, &launch);
  return TRUE;
}

gboolean
tessera_canny_draw (TesseraGradient *gradient, GError **error)
{
  TesseraJob *job = gradient->job;
  /* Rows of two tiles are aligned as a CPU driver needs to use them in place. */
  g_autoptr (TesseraPlane) plane
      = tessera_plane_new (&job->source->bounds, (TesseraFormat){ 8, 1 }, 2 * LINK_WIDTH, error);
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
