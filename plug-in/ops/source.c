#include "ops/source.h"

#include <math.h>

#include "ops/plane.h"

gdouble
tessera_source_count_pixels (const TesseraSource *self)
{
  return (gdouble) self->area.width * self->area.height;
}

gdouble
tessera_source_get_side (const TesseraSource *self)
{
  return sqrt ((gdouble) self->pixels->bounds.width * self->pixels->bounds.height);
}

gint
tessera_source_depth (const TesseraSource *self)
{
  return self->pixels->format.depth;
}

typedef struct
{
  const TesseraSource *source;
  const TesseraSink   *sink;
  const TesseraPass   *pass;
} Drawing;

/* Over a backdrop, the pass draws into a plane that has alpha, and knows nothing of the rest. */
static void
draw_strip (TesseraStrip *strip, gpointer data)
{
  const Drawing *self   = data;
  TesseraLaunch  last   = strip->launch;
  Layout        *layout = &strip->launch.domain.layout;
  BackdropArgs   args   = { self->sink->backdrop, TESSERA_ROUND_UP (layout->out_channels, 2),
                            self->sink->stretch.black * (gfloat) tessera_white (last.depth),
                            tessera_stretch_get_gain (&self->sink->stretch) };

  if (args.backdrop != BACKDROP_NONE)
    {
      last.buffers[BUFFER_PLANE] = strip->launch.buffers[BUFFER_OUT] = tessera_plane_new_padded (
          strip->device, strip->rect, (TesseraFormat){ last.depth, args.channels },
          TESSERA_BUFFER_SCRATCH);
      layout->out_channels = args.channels;
      layout->mask         = MIN (layout->mask, MASK_SELECTS);
    }
  if (self->source->within.apply && ! self->pass->skips_selection)
    self->source->within.apply (strip, self->source->within.data);
  if (self->pass->compute)
    self->pass->compute (strip, self->pass->data);
  else
    tessera_strip_launch (strip);
  last.kernel = &tessera_kernel_backdrop_lay;
  last.args   = &args;
  if (args.backdrop != BACKDROP_NONE)
    tessera_device_launch_spans (strip->device, &last);
}

gboolean
tessera_source_draw (const TesseraSource *self,
                     const TesseraSink   *sink,
                     const TesseraPass   *pass,
                     gdouble              share,
                     GError             **error)
{
  TesseraSink drawn = sink->pixels ? *sink : (TesseraSink){ 0 };
  TesseraPass whole = *pass;

  whole.compute = draw_strip;

  whole.data          = &(Drawing){ self, &drawn, pass };
  whole.area          = pass->area.width ? pass->area : self->area;
  whole.halo          = MAX (pass->halo, self->within.halo);
  whole.depth         = tessera_source_depth (self);
  whole.source_width  = self->pixels->bounds.width;
  whole.source_height = self->pixels->bounds.height;
  whole.mask_as_alpha = drawn.selection_as_alpha;
  whole.scratch_bytes = MAX (pass->scratch_bytes, self->within.apply ? TESSERA_FLOAT_SCRATCH : 0);
  whole.scratch_bytes = MAX (whole.scratch_bytes, drawn.backdrop ? 4 * whole.depth / 8.0 : 0);
  whole.surfaces[BUFFER_IN]
      = pass->skips_pixels && drawn.backdrop != BACKDROP_PICTURE ? NULL : self->pixels;
  whole.surfaces[BUFFER_MASK]
      = pass->skips_selection && ! whole.mask_as_alpha ? NULL : self->selection;
  whole.surfaces[BUFFER_OUT] = drawn.pixels;
  return tessera_pass_run (&whole, self->device, tessera_progress_begin (self->progress, share),
                           error);
}

gboolean
tessera_source_read (const TesseraSource *self,
                     const TesseraPass   *pass,
                     gdouble              share,
                     GError             **error)
{
  return tessera_source_draw (self, &(TesseraSink){ 0 }, pass, share, error);
}

gboolean
tessera_source_check (const TesseraSource *self, gdouble share, GError **error)
{
  return tessera_device_check (self->device, error)
         && tessera_progress_report (tessera_progress_begin (self->progress, share), 1, error);
}

TesseraColor
tessera_sink_convert_color (const TesseraSink   *self,
                            const TesseraSource *source,
                            const TesseraColor  *color)
{
  return self->is_srgb ? *color : tessera_encoding_convert (&source->encoding, color);
}

void
tessera_sink_get_samples (const TesseraSink   *self,
                          const TesseraSource *source,
                          const TesseraColor  *color,
                          gfloat               samples[3])
{
  TesseraColor seen = tessera_sink_convert_color (self, source, color);

  for (gint c = 0; c < 3; c++)
    samples[c] = tessera_to_sample (seen.rgba[c], tessera_source_depth (source));
}
