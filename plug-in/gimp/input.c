#include "gimp/input.h"

#include <string.h>

#include "gimp/image-scale.h"

#define MOST_KEPT_BYTES 128e6

static void
make_copies (TesseraInput *self, const TesseraCommon *common)
{
  TesseraHandle drawable = self->drawable;

  if (self->state.has_live_filters
      && (! common->merged || common->target == TESSERA_TARGET_REPLACE))
    self->filtered = tessera_drawable_copy_filtered (drawable);

  if (common->merged)
    self->source = gimp_layer_new_from_visible (self->image, self->image, "visible");
  else if (self->filtered != TESSERA_NONE)
    self->source = self->filtered;
  else if (gimp_item_is_layer (drawable))
    self->source = gimp_layer_copy (drawable);
  else
    self->source = gimp_channel_copy (drawable);

  if (self->state.selected)
    self->mask = gimp_channel_copy ((TesseraHandle) gimp_image_get_selection (self->image));
}

static TesseraRect
in_source (const TesseraInput *self, const GeglRectangle *rect)
{
  return (TesseraRect){ rect->x - self->x, rect->y - self->y, rect->width, rect->height };
}

gboolean
tessera_input_locate (TesseraInput *self,
                      TesseraHandle image,
                      TesseraHandle drawable,
                      TesseraJob   *job,
                      GError      **error)
{
  const TesseraCommon *common = job->settings;
  GeglRectangle        area, own, selected;

  if (! gimp_item_is_valid (drawable) || gimp_item_get_image (drawable) != image)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         _ ("The drawable does not belong to the image."));

  *self
      = (TesseraInput){ TRUE,         image,        drawable,    tessera_state_of (image, drawable),
                        TESSERA_NONE, TESSERA_NONE, TESSERA_NONE };
  make_copies (self, common);
  own     = self->filtered != TESSERA_NONE ? tessera_drawable_get_bounds (self->filtered)
                                           : self->state.bounds;
  area    = common->merged ? tessera_drawable_get_bounds (self->source) : own;
  self->x = area.x;
  self->y = area.y;
  if (common->target == TESSERA_TARGET_REPLACE && ! gegl_rectangle_intersect (&area, &area, &own))
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("The layer to replace lies outside the image."));

  job->area    = in_source (self, &area);
  self->missed = self->state.selected
                 && ! gegl_rectangle_intersect (&selected, &self->state.selection, &area);
  if (self->state.selected && ! self->missed)
    {
      job->layer = job->area;
      job->area = job->selected = in_source (self, &selected);
    }
  return TRUE;
}

static void
read_nothing (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  memset (pixels, 0, stride * rect->height);
}

gboolean
tessera_input_open (TesseraInput *self, TesseraJob *job, GError **error)
{
  if (self->missed && ! job->plan.allows_empty)
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("The selection does not touch the layer."));

  tessera_tiles_init (&self->pixels, self->source, job->plan.as_stored, 0, 0);
  job->source = &self->pixels.surface;
  /* The copy of a mask is a channel, which has the same bytes under another curve. */
  job->encoding = gimp_item_is_layer (self->source)
                      ? tessera_drawable_get_encoding (self->source, job->plan.as_stored)
                      : tessera_drawable_get_encoding (self->drawable, TRUE);
  job->scale    = tessera_image_get_scale (self->image);
  gimp_image_get_resolution (self->image, &job->x_ppi, &job->y_ppi);

  if (self->state.selected)
    {
      tessera_tiles_init (&self->selection, self->mask, TRUE, -self->x, -self->y);
      job->selection = &self->selection.surface;
    }
  /* The source may lie outside the image, where the selection has no pixels. */
  if (self->missed)
    {
      self->selection.surface.read   = read_nothing;
      self->selection.surface.bounds = job->source->bounds;
    }
  return TRUE;
}

void
tessera_input_keep (TesseraInput *self, TesseraJob *job)
{
  const TesseraSurface *tiles  = job->source;
  gdouble               pixels = (gdouble) tiles->bounds.width * tiles->bounds.height;

  /* All of it is fetched, which does not pay for a small selection. */
  if (! job->plan.rereads || 2 * tessera_job_pixels (job) <= pixels
      || pixels * (gdouble) tessera_format_bytes (tiles->format) > MOST_KEPT_BYTES)
    return;
  self->kept = tessera_plane_new (&tiles->bounds, tiles->format, 1, NULL);
  if (! self->kept)
    return;
  tiles->read (tiles, &tiles->bounds, self->kept->pixels, self->kept->stride);
  job->source = &self->kept->surface;
}

void
tessera_input_clear (TesseraInput *self)
{
  g_clear_pointer (&self->kept, tessera_plane_free);
  tessera_tiles_clear (&self->pixels);
  tessera_tiles_clear (&self->selection);
  if (! self->located)
    return;
  if (self->mask != TESSERA_NONE)
    gimp_item_delete (self->mask);
  if (self->source != self->filtered)
    gimp_item_delete (self->source);
  if (self->filtered != TESSERA_NONE)
    gimp_image_delete (gimp_item_get_image (self->filtered));
}
