#include "gimp/dialog/backdrop.h"

#include "gimp/dialog/task.h"

/* Up to this size, a layer crosses the wire once for all its previews. */
#define CACHE_BYTES ((guint64) 512 << 20)

static void
stop_sketching (TesseraBackdrop *self)
{
  g_clear_handle_id (&self->sketching, g_source_remove);
  tessera_sketch_clear (&self->sketch);
}

static void
close_tiles (TesseraBackdrop *self)
{
  stop_sketching (self);
  tessera_tiles_clear (&self->input.pixels);
  tessera_tiles_clear (&self->input.selection);
  self->opened.source = NULL;
  self->drawn         = FALSE;
}

void
tessera_backdrop_close (TesseraBackdrop *self)
{
  close_tiles (self);
  tessera_input_clear (&self->input);
  self->input  = (TesseraInput){ 0 };
  self->opened = (TesseraJob){ 0 };
}

gboolean
tessera_backdrop_locate (TesseraBackdrop *self, TesseraJob *job, GError **error)
{
  const TesseraCommon *common = job->settings;

  if (self->outdated || ! self->opened.source || common->merged != self->located.merged
      || common->target != self->located.target || ! gimp_item_is_valid (self->drawable))
    {
      tessera_backdrop_close (self);
      if (! tessera_input_locate (&self->input, self->image, self->drawable, job, error))
        return FALSE;
      self->outdated    = FALSE;
      self->located     = (TesseraCommon){ common->target, common->merged };
      self->opened.area = job->area;
    }
  job->area = self->opened.area;
  return TRUE;
}

gboolean
tessera_backdrop_open (TesseraBackdrop *self, TesseraJob *job, GError **error)
{
  TesseraJob *opened = &self->opened;

  if (! opened->source || opened->plan.as_stored != job->plan.as_stored)
    {
      close_tiles (self);
      opened->plan = (TesseraPlan){ .as_stored = job->plan.as_stored, .counts = job->plan.counts };
      if (! tessera_input_open (&self->input, opened, error))
        return FALSE;
      g_object_set (gegl_config (), "tile-cache-size", CACHE_BYTES, NULL);
    }
  job->source    = opened->source;
  job->selection = opened->selection;
  job->encoding  = opened->encoding;
  job->x_ppi     = opened->x_ppi;
  job->y_ppi     = opened->y_ppi;
  return TRUE;
}

static gboolean
sketch_strip (gpointer data)
{
  TesseraBackdrop      *self   = data;
  const TesseraSurface *source = self->opened.source;
  TesseraRect           strip  = self->sketch.view.rect;
  gsize                 stride = strip.width * tessera_format_bytes (source->format);
  g_autofree guint8    *pixels = NULL;

  strip.y += self->rows;
  strip.height = MIN (strip.height - self->rows, tessera_strip_rows (strip.width));
  pixels       = g_malloc (stride * strip.height);
  source->read (source, &strip, pixels, stride);
  self->sketch.surface.write (&self->sketch.surface, &strip, pixels, stride);
  self->rows += strip.height;
  if (self->rows < self->sketch.view.rect.height)
    return G_SOURCE_CONTINUE;

  tessera_thumbnail_clear (&self->canvas->before);
  self->canvas->before = tessera_sketch_finish (&self->sketch, &self->opened.encoding, FALSE);
  self->drawn          = TRUE;
  gtk_widget_queue_draw (self->canvas->widget);
  stop_sketching (self);
  return G_SOURCE_REMOVE;
}

void
tessera_backdrop_update (TesseraBackdrop *self)
{
  const TesseraSurface *source = self->opened.source;
  TesseraView           view;

  if (! source)
    return;
  view = tessera_canvas_get_view (self->canvas);
  if (self->sketching && tessera_view_covers (&self->sketch.view, &view))
    return;
  stop_sketching (self);
  if (self->drawn && tessera_view_covers (&self->canvas->before.view, &view))
    return;
  tessera_sketch_init (&self->sketch, &source->bounds, source->format, &view);
  self->rows      = 0;
  self->sketching = g_idle_add (sketch_strip, self);
}
