#include "job/backdrop.h"

const TesseraChoice tessera_backdrops[] = {
  [BACKDROP_NONE]    = { "none", N_ ("Transparent") },
  [BACKDROP_PICTURE] = { "picture", N_ ("The picture") },
  [BACKDROP_PAPER]   = { "paper", N_ ("White paper") },
  { NULL },
};

void
tessera_plan_backdrop (TesseraPlan *plan, gint backdrop)
{
  plan->backdrop    = backdrop;
  plan->transparent = backdrop == BACKDROP_NONE;
  plan->keeps_alpha = backdrop == BACKDROP_PICTURE;
}

typedef struct
{
  const TesseraPass *pass;
  const TesseraJob  *job;
} Layer;

/* The filter draws into a scratch buffer that has alpha, and knows nothing of the backdrop. */
static gboolean
lay_band (TesseraBand *band, gpointer data, GError **error)
{
  const Layer  *self  = data;
  TesseraLaunch last  = band->launch;
  Frame        *frame = &band->launch.frame;
  BackdropArgs  args = { self->job->plan.backdrop, TESSERA_ROUND_UP (frame->layout.out_channels, 2),
                         self->job->stretch.black * (gfloat) tessera_white (last.depth),
                         tessera_stretch_get_gain (&self->job->stretch) };
  gint          run  = MAX (tessera_device_run_length (band->device, 8), ROW_MARGIN);
  View          view = { 0, TESSERA_ROUND_UP (frame->width, run) * args.channels * last.depth / 8 };

  last.kernel                    = &tessera_kernel_backdrop_lay;
  last.args                      = &args;
  last.frame.views[BUFFER_PLANE] = frame->views[BUFFER_OUT] = view;
  last.buffers[BUFFER_PLANE]                                = band->launch.buffers[BUFFER_OUT]
      = tessera_band_scratch (band, TESSERA_N_SCRATCH - 1, (gsize) view.stride * frame->height);
  frame->layout.out_channels = args.channels;
  frame->layout.mask         = MIN (frame->layout.mask, MASK_SELECTS);
  if (! self->pass->compute (band, self->pass->data, error))
    return FALSE;
  tessera_device_launch_spans (band->device, &last);
  return TRUE;
}

gboolean
tessera_backdrop_run_pass (const TesseraJob      *job,
                           const TesseraPass     *pass,
                           const TesseraProgress *progress,
                           GError               **error)
{
  TesseraPass whole = *pass;

  whole.compute       = lay_band;
  whole.data          = &(Layer){ pass, job };
  whole.scratch_bytes = MAX (pass->scratch_bytes, 4 * pass->depth / 8.0);
  if (job->plan.backdrop == BACKDROP_PICTURE)
    whole.surfaces[BUFFER_IN] = job->source;
  return tessera_pass_run (&whole, job->device, progress, error);
}
