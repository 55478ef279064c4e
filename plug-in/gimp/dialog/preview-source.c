#include "gimp/dialog/preview-source.h"

#include <math.h>

#include "gimp/dialog/task.h"
#include "gimp/image-scale.h"

/* Up to this size, a layer crosses the wire once for all its previews. */
#define CACHE_BYTES ((guint64) 512 << 20)

static void
stop_downsampling (TesseraPreviewSource *self)
{
  g_clear_handle_id (&self->downsampling, g_source_remove);
  tessera_downsampler_clear (&self->downsampler);
}

static void
close_tiles (TesseraPreviewSource *self)
{
  stop_downsampling (self);
  tessera_tiles_clear (&self->input.pixels);
  tessera_tiles_clear (&self->input.selection);
  tessera_memo_clear (&self->memo);
  self->opened.source.pixels = NULL;
  self->drawn                = FALSE;
}

void
tessera_preview_source_close (TesseraPreviewSource *self)
{
  close_tiles (self);
  tessera_input_clear (&self->input);
  self->input  = (TesseraInput){ 0 };
  self->opened = (TesseraJob){ 0 };
}

static void
copy_area (TesseraJob *to, const TesseraJob *from)
{
  to->source.area = from->source.area;
  to->selected    = from->selected;
  to->layer       = from->layer;
}

gboolean
tessera_preview_source_locate (TesseraPreviewSource *self, TesseraJob *job, GError **error)
{
  const TesseraCommon *common = job->settings;

  if (self->outdated || ! self->opened.source.pixels || common->merged != self->located.merged
      || common->target != self->located.target || ! gimp_item_is_valid (self->drawable))
    {
      tessera_preview_source_close (self);
      if (! tessera_input_locate (&self->input, self->image, self->drawable, self->made, job,
                                  error))
        return FALSE;
      self->outdated = FALSE;
      self->located  = (TesseraCommon){ common->target, common->merged };
      copy_area (&self->opened, job);
    }
  copy_area (job, &self->opened);
  return TRUE;
}

static void
stretch (TesseraPreviewSource *self)
{
  TesseraStretch range = self->opened.result.stretch;

  range.white = range.black + (range.white - range.black) * (gfloat) exp2 (-self->contrast);
  self->shown = tessera_stretched_open (&self->stretched, self->opened.source.pixels, range);
}

gboolean
tessera_preview_source_open (TesseraPreviewSource *self, TesseraJob *job, GError **error)
{
  TesseraJob *opened = &self->opened;

  if (! opened->source.pixels || opened->plan.as_stored != job->plan.as_stored
      || (job->plan.regions.reads_paths && ! opened->outlines)
      || tessera_reading_takes_numbers (&opened->plan.reading)
             != tessera_reading_takes_numbers (&job->plan.reading))
    {
      close_tiles (self);
      opened->plan = (TesseraPlan){ .as_stored           = job->plan.as_stored,
                                    .allows_empty        = job->plan.allows_empty,
                                    .reading             = job->plan.reading,
                                    .regions.reads_paths = job->plan.regions.reads_paths };
      if (! tessera_input_open (&self->input, opened, error))
        return FALSE;
      g_object_set (gegl_config (), "tile-cache-size", CACHE_BYTES, NULL);
      opened->result.stretch = tessera_stretch_of (opened->source.pixels);
      stretch (self);
    }
  if (tessera_settings_take_resolution (job->settings)
      && opened->scales.resolution.origin == TESSERA_SCALE_NONE)
    opened->scales.resolution = tessera_image_get_stated_resolution (self->image, NULL);
  if (job->plan.is_check_picture)
    job->result.stretch = opened->result.stretch;
  job->scales           = opened->scales;
  job->source.pixels    = opened->source.pixels;
  job->source.selection = opened->source.selection;
  job->source.encoding  = opened->source.encoding;
  job->outlines         = opened->outlines;
  job->preview.memo     = &self->memo;
  return TRUE;
}

gboolean
tessera_preview_source_open_partners (const TesseraPreviewSource *self,
                                      TesseraOpenPartners        *partners,
                                      TesseraJob                 *job,
                                      GError                    **error)
{
  gboolean success = tessera_open_partners_init (partners, &self->input, job, error);

  /* Opening a layer has made the cache just large enough for one pass. */
  if (partners->n > 0)
    g_object_set (gegl_config (), "tile-cache-size", CACHE_BYTES, NULL);
  return success;
}

static gboolean
downsample_strip (gpointer data)
{
  TesseraPreviewSource *self   = data;
  const TesseraSurface *source = self->shown;
  TesseraRect           strip  = self->downsampler.view.rect;
  gsize                 stride = strip.width * tessera_format_bytes (source->format);
  g_autofree guint8    *pixels = NULL;

  strip.y += self->rows;
  strip.height = MIN (strip.height - self->rows, tessera_strip_rows (strip.width));
  pixels       = g_malloc (stride * strip.height);
  source->read (source, &strip, pixels, stride);
  self->downsampler.surface.write (&self->downsampler.surface, &strip, pixels, stride);
  self->rows += strip.height;
  if (self->rows < self->downsampler.view.rect.height)
    return G_SOURCE_CONTINUE;

  tessera_thumbnail_clear (&self->canvas->before);
  self->canvas->before
      = tessera_downsampler_finish (&self->downsampler, &self->opened.source.encoding, FALSE);
  self->drawn = TRUE;
  gtk_widget_queue_draw (self->canvas->widget);
  stop_downsampling (self);
  return G_SOURCE_REMOVE;
}

void
tessera_preview_source_update (TesseraPreviewSource *self)
{
  const TesseraSurface *source = self->opened.source.pixels;
  TesseraView           view;

  if (! source)
    return;
  view = tessera_canvas_get_view (self->canvas);
  if (self->downsampling && tessera_view_covers (&self->downsampler.view, &view))
    return;
  stop_downsampling (self);
  if (self->drawn && tessera_view_covers (&self->canvas->before.view, &view))
    return;
  tessera_downsampler_init (&self->downsampler, &source->bounds, source->format, &view);
  self->rows         = 0;
  self->downsampling = g_idle_add (downsample_strip, self);
}

gboolean
tessera_preview_source_is_deep (const TesseraPreviewSource *self)
{
  return self->opened.result.stretch.white > self->opened.result.stretch.black;
}

void
tessera_preview_source_set_contrast (TesseraPreviewSource *self, gdouble contrast)
{
  self->contrast = contrast;
  if (! self->opened.source.pixels)
    return;
  stop_downsampling (self);
  stretch (self);
  self->drawn = FALSE;
  tessera_preview_source_update (self);
}
