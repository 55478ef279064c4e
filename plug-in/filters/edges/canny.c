/* A line may wander over the whole source before it meets a strong pixel, so
 * the ridges of all of it are kept, at one byte a pixel.
 */
#include "filters/edges/canny.h"

#include <string.h>

#include "compute/strips.h"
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

/* Follows lines through a strip until they grow no more. */
static gboolean
link_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  TesseraJob               *job    = data;
  LinkArgs                  args   = { (gint) (strip->buffer->size / strip->height / LINK_WIDTH),
                                       TESSERA_DIVIDE_UP (strip->height, LINK_HEIGHT (job->device->tuning.gpu_shape)),
                                       strip->height, 0 };
  gsize                     words  = 1 + (gsize) args.tiles_x * args.tiles_y;
  g_autoptr (TesseraBuffer) flags  = tessera_buffer_new (job->device, words * sizeof (guint32));
  guint32                  *change = (guint32 *) flags->host;
  TesseraLaunch             launch = { .kernel = &tessera_kernel_canny_link,
                                       .args   = &args,
                                       .buffers = { [BUFFER_A] = strip->buffer, [BUFFER_B] = flags } };

  launch.frame.items = TESSERA_DIVIDE_UP (args.tiles_x, 2) * TESSERA_DIVIDE_UP (args.tiles_y, 2);
  memset (flags->host, 1, flags->size);
  for (gint sweep = 0; *change; sweep++)
    {
      strip->changed = sweep > 0;
      *change        = 0;
      tessera_buffer_upload (flags, sweep ? sizeof *change : flags->size);
      for (args.phase = 0; args.phase < 4; args.phase++)
        tessera_device_launch (job->device, &launch);
      tessera_buffer_download (flags, sizeof *change);
      if (! tessera_progress_report (&job->progress, 1, error))
        return FALSE;
    }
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

  return tessera_job_run_pass (job, &pass, 0.5, error)
         && tessera_strips_settle (plane, job->device, link_strip, job, error)
         && tessera_stencil_paint (job, plane, &args, NULL, error);
}
