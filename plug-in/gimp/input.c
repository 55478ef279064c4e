#include "gimp/input.h"

#include <string.h>

#include "gimp/image-scale.h"
#include "gimp/layers.h"
#include "gimp/origin.h"
#include "gimp/outlines.h"

#define MOST_KEPT_BYTES 128e6

static void
make_copies (TesseraInput *self, const TesseraCommon *common, gboolean measures)
{
  TesseraHandle drawable = self->drawable;

  if (self->state.has_live_filters
      && (! common->merged || common->target == TESSERA_TARGET_REPLACE))
    self->filtered = tessera_drawable_copy_filtered (drawable);

  if (common->merged && measures)
    self->source = tessera_layer_new_without_results (self->image);
  else if (common->merged)
    self->source = gimp_layer_new_from_visible (self->image, self->image, "visible");
  else if (self->filtered != TESSERA_NONE)
    self->source = self->filtered;
  else if (gimp_item_is_layer (drawable))
    self->source = gimp_layer_copy (drawable);
  /* GIMP copies a mask by itself only if it has the image's size. */
  else if (gimp_item_is_layer_mask (drawable))
    self->source = gimp_layer_get_mask (gimp_layer_copy (gimp_layer_from_mask (drawable)));
  else
    self->source = gimp_channel_copy (drawable);
}

/* GIMP blends a replacement through the real selection, so nothing can stand in for it then. */
static void
copy_selection (TesseraInput *self, const TesseraCommon *common, const TesseraMadeSelection *made)
{
  self->looks_past_selection = common->target != TESSERA_TARGET_REPLACE
                               && tessera_made_selection_is_unchanged (made, self->image);
  if (self->looks_past_selection)
    {
      self->state.selected  = made->before != TESSERA_NONE;
      self->state.selection = made->bounds;
    }
  if (self->state.selected)
    self->mask = gimp_channel_copy (self->looks_past_selection
                                        ? made->before
                                        : (TesseraHandle) gimp_image_get_selection (self->image));
}

static TesseraRect
in_source (const TesseraInput *self, const GeglRectangle *rect)
{
  return (TesseraRect){ rect->x - self->x, rect->y - self->y, rect->width, rect->height };
}

gboolean
tessera_input_locate (TesseraInput               *self,
                      TesseraHandle               image,
                      TesseraHandle               drawable,
                      const TesseraMadeSelection *made,
                      TesseraJob                 *job,
                      GError                    **error)
{
  const TesseraCommon *common = job->settings;
  GeglRectangle        area, own, selected;

  if (! gimp_item_is_valid (drawable) || gimp_item_get_image (drawable) != image)
    return tessera_refuse (error, _ ("The drawable does not belong to the image."));

  *self
      = (TesseraInput){ TRUE,         image,        drawable,    tessera_state_of (image, drawable),
                        TESSERA_NONE, TESSERA_NONE, TESSERA_NONE };
  make_copies (self, common, job->filter->tables != NULL);
  copy_selection (self, common, made);
  own     = self->filtered != TESSERA_NONE ? tessera_drawable_get_bounds (self->filtered)
                                           : self->state.bounds;
  area    = common->merged ? tessera_drawable_get_bounds (self->source) : own;
  self->x = area.x;
  self->y = area.y;
  if (job->filter->tables && ! common->merged)
    tessera_measured_take_masks (&self->measured, drawable, self->x, self->y);
  if (common->target == TESSERA_TARGET_REPLACE && ! gegl_rectangle_intersect (&area, &area, &own))
    return tessera_fail (error, _ ("The layer to replace lies outside the image."));

  job->source.area = in_source (self, &area);
  self->missed     = self->state.selected
                 && ! gegl_rectangle_intersect (&selected, &self->state.selection, &area);
  if (self->state.selected && ! self->missed)
    {
      job->layer       = job->source.area;
      job->source.area = job->selected = in_source (self, &selected);
    }
  return TRUE;
}

static void
read_nothing (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  memset (pixels, 0, stride * rect->height);
}

static void
read_indices (TesseraInput *self, TesseraJob *job)
{
  self->pixels.format = gegl_buffer_get_format (self->pixels.buffer);
  self->pixels.surface.format
      = (TesseraFormat){ 8, babl_format_get_n_components (self->pixels.format) };
  job->source.encoding = tessera_encoding_new (self->pixels.surface.format, NULL);
  tessera_encoding_find_space (&job->source.encoding);
}

static void
open_source (TesseraInput *self, TesseraJob *job)
{
  gboolean      is_layer = gimp_item_is_layer (self->source);
  TesseraLookup lookup   = is_layer && tessera_reading_takes_numbers (&job->plan.reading)
                               ? tessera_image_get_lookup (self->image)
                               : TESSERA_LOOKUP_NONE;

  tessera_tiles_init (&self->pixels, self->source, job->plan.as_stored, 0, 0);
  /* A filtered copy of a mask may be a channel, which has the same bytes under another curve. */
  job->source.encoding = is_layer
                             ? tessera_drawable_get_encoding (self->source, job->plan.as_stored)
                             : tessera_drawable_get_encoding (self->drawable, TRUE);
  if (lookup == TESSERA_LOOKUP_INDICES && gimp_drawable_is_indexed (self->source))
    read_indices (self, job);
  else if (lookup == TESSERA_LOOKUP_UNKNOWN)
    job->source.encoding.numbers = TESSERA_NUMBERS_RESCALED;
  job->source.pixels = tessera_measured_open (&self->measured, &self->pixels.surface,
                                              lookup == TESSERA_LOOKUP_INVERTED);
}

gboolean
tessera_input_open (TesseraInput *self, TesseraJob *job, GError **error)
{
  if (self->missed && ! job->plan.allows_empty)
    return tessera_fail (error, _ ("The selection does not touch the layer."));

  open_source (self, job);
  job->scales.own = tessera_image_get_scale (self->image, self->drawable);
  gimp_image_get_resolution (self->image, &job->scales.x_ppi, &job->scales.y_ppi);

  if (job->plan.regions.reads_paths && ! self->outlines)
    self->outlines = tessera_image_read_outlines (self->image, self->x, self->y);
  job->outlines = self->outlines;
  if (self->state.selected)
    {
      tessera_tiles_init (&self->selection, self->mask, TRUE, -self->x, -self->y);
      job->source.selection = &self->selection.surface;
    }
  /* The source may lie outside the image, where the selection has no pixels. */
  if (self->missed)
    {
      self->selection.surface.read   = read_nothing;
      self->selection.surface.bounds = job->source.pixels->bounds;
    }
  return TRUE;
}

void
tessera_input_keep (TesseraInput *self, TesseraJob *job)
{
  const TesseraSurface *tiles  = job->source.pixels;
  gdouble               pixels = (gdouble) tiles->bounds.width * tiles->bounds.height;

  /* All of it is fetched, which does not pay for a small selection. */
  if (! job->plan.rereads || 2 * tessera_job_pixels (job) <= pixels
      || pixels * (gdouble) tessera_format_bytes (tiles->format) > MOST_KEPT_BYTES)
    return;
  self->kept = tessera_bitmap_new (&tiles->bounds, tiles->format, NULL);
  if (! self->kept)
    return;
  tiles->read (tiles, &tiles->bounds, self->kept->pixels, self->kept->stride);
  job->source.pixels = &self->kept->surface;
}

void
tessera_input_clear (TesseraInput *self)
{
  g_clear_pointer (&self->kept, tessera_bitmap_free);
  g_clear_pointer (&self->outlines, g_array_unref);
  tessera_tiles_clear (&self->pixels);
  tessera_tiles_clear (&self->selection);
  tessera_measured_clear (&self->measured);
  if (! self->located)
    return;
  if (self->mask != TESSERA_NONE)
    gimp_item_delete (self->mask);
  if (self->source != self->filtered)
    gimp_item_delete (gimp_item_is_layer_mask (self->source)
                          ? (TesseraHandle) gimp_layer_from_mask (self->source)
                          : self->source);
  if (self->filtered != TESSERA_NONE)
    gimp_image_delete (gimp_item_get_image (self->filtered));
}
