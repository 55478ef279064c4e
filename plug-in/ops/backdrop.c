#include "ops/backdrop.h"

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
lay_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  const Layer  *self   = data;
  TesseraLaunch last   = strip->launch;
  Domain       *domain = &strip->launch.domain;
  BackdropArgs args = { self->job->plan.backdrop, TESSERA_ROUND_UP (domain->layout.out_channels, 2),
                        self->job->stretch.black * (gfloat) tessera_white (last.depth),
                        tessera_stretch_get_gain (&self->job->stretch) };
  gint         packet = MAX (tessera_device_packet_length (strip->device, 8), ROW_MARGIN);
  View view = { 0, TESSERA_ROUND_UP (domain->width, packet) * args.channels * last.depth / 8 };

  last.kernel                     = &tessera_kernel_backdrop_lay;
  last.args                       = &args;
  last.domain.views[BUFFER_PLANE] = domain->views[BUFFER_OUT] = view;
  last.buffers[BUFFER_PLANE]                                  = strip->launch.buffers[BUFFER_OUT]
      = tessera_strip_scratch (strip, TESSERA_N_SCRATCH - 1, (gsize) view.stride * domain->height);
  domain->layout.out_channels = args.channels;
  domain->layout.mask         = MIN (domain->layout.mask, MASK_SELECTS);
  if (! self->pass->compute (strip, self->pass->data, error))
    return FALSE;
  tessera_device_launch_spans (strip->device, &last);
  return TRUE;
}

gboolean
tessera_backdrop_run_pass (const TesseraJob      *job,
                           const TesseraPass     *pass,
                           const TesseraProgress *progress,
                           GError               **error)
{
  TesseraPass whole = *pass;

  whole.compute       = lay_strip;
  whole.data          = &(Layer){ pass, job };
  whole.scratch_bytes = MAX (pass->scratch_bytes, 4 * pass->depth / 8.0);
  if (job->plan.backdrop == BACKDROP_PICTURE)
    whole.surfaces[BUFFER_IN] = job->source;
  return tessera_pass_run (&whole, job->device, progress, error);
}
