#include "gimp/input.h"

#include <string.h>

#define MOST_KEPT_BYTES 128e6

static GeglRectangle
bounds_in_image (TesseraHandle drawable)
{
  GeglRectangle bounds
      = { 0, 0, gimp_drawable_get_width (drawable), gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &bounds.x, &bounds.y);
  return bounds;
}

gboolean
tessera_input_locate (TesseraInput *self,
                      TesseraHandle image,
                      TesseraHandle drawable,
                      TesseraJob   *job,
                      GError      **error)
{
  const TesseraCommon *common = job->settings;
  GeglRectangle        area, selection;

  if (! gimp_item_is_valid (drawable) || gimp_item_get_image (drawable) != image)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         _ ("The drawable does not belong to the image."));

  *self = (TesseraInput){
    .image = image, .drawable = drawable, .source = drawable, .scratch = TESSERA_NONE
  };
  if (common->merged)
    self->source = gimp_layer_new_from_visible (image, image, "visible");
  else if (tessera_drawable_has_live_filters (drawable))
    {
      self->source  = tessera_drawable_copy_filtered (drawable);
      self->scratch = gimp_item_get_image (self->source);
    }

  area    = bounds_in_image (self->source);
  self->x = area.x;
  self->y = area.y;
  if (common->target == TESSERA_TARGET_REPLACE)
    {
      GeglRectangle replaced = bounds_in_image (drawable);

      if (! gegl_rectangle_intersect (&area, &area, &replaced))
        return tessera_fail (error, TESSERA_ERROR_FAILED,
                             _ ("The layer to replace lies outside the image."));
    }

  /* These are two corners, at first. */
  gimp_selection_bounds (image, &self->selected, &selection.x, &selection.y, &selection.width,
                         &selection.height);
  selection.width -= selection.x;
  selection.height -= selection.y;
  self->missed = self->selected && ! gegl_rectangle_intersect (&selection, &selection, &area);
  if (self->selected && ! self->missed)
    area = selection;
  job->area = (TesseraRect){ area.x - self->x, area.y - self->y, area.width, area.height };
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
  if (self->missed && ! job->plan.counts)
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("The selection does not touch the layer."));

  tessera_tiles_init (&self->pixels, self->source, gimp_drawable_get_buffer (self->source),
                      job->plan.as_stored, 0, 0);
  job->source   = &self->pixels.surface;
  job->encoding = tessera_drawable_get_encoding (
      self->source, job->plan.as_stored || ! gimp_item_is_layer (self->source));
  gimp_image_get_resolution (self->image, &job->x_ppi, &job->y_ppi);

  if (self->selected)
    {
      TesseraHandle selection = gimp_image_get_selection (self->image);

      tessera_tiles_init (&self->selection, selection, gimp_drawable_get_buffer (selection), TRUE,
                          -self->x, -self->y);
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
  if (self->source == self->drawable)
    return;
  if (self->scratch != TESSERA_NONE)
    gimp_image_delete (self->scratch);
  else
    gimp_item_delete (self->source);
}
