/* Puts a job's result in the place of the drawable's own pixels. */
#include "gimp/output.h"

#include "gimp/layers.h"

/* A lock on a group holds for all that is in it, and one on a layer for its mask. */
static gboolean
is_locked (TesseraHandle drawable)
{
  TesseraHandle item
      = gimp_item_is_layer_mask (drawable) ? gimp_layer_from_mask (drawable) : drawable;
  gboolean locked = gimp_item_get_lock_content (drawable);

  for (; item != TESSERA_NONE && ! locked; item = gimp_item_get_parent (item))
    locked = gimp_item_get_lock_content (item);
  return locked;
}

static gboolean
is_alpha_locked (TesseraHandle drawable)
{
  for (TesseraHandle item = drawable; item != TESSERA_NONE && gimp_item_is_layer (item);
       item               = gimp_item_get_parent (item))
    if (gimp_layer_get_lock_alpha (item))
      return TRUE;
  return FALSE;
}

/* Whether live filters, such as a drop shadow, draw outside the layer. */
static gboolean
reaches_outside (const TesseraInput *input)
{
  GeglRectangle seen = input->filtered != TESSERA_NONE
                           ? tessera_drawable_get_bounds (input->filtered)
                           : input->state.bounds;

  return ! gegl_rectangle_equal (&seen, &input->state.bounds);
}

/* Visible live filters are merged, since the result was made from what they show. */
static gboolean
check_live_filters (const TesseraInput *input, const gchar *name, GError **error)
{
  TesseraHandle drawable = input->drawable;

  if (input->filtered == TESSERA_NONE)
    return TRUE;
  if (tessera_drawable_count_live_filters (drawable, FALSE) > 0)
    return tessera_fail (
        error,
        _ ("'%s' has a hidden live filter, which would be lost. Show or delete it, or choose another target."),
        name);
  if (reaches_outside (input)
      && (gimp_layer_get_mask (drawable) != TESSERA_NONE || is_alpha_locked (drawable)
          || gimp_item_get_lock_position (drawable)))
    return tessera_fail (
        error,
        _ ("The live filters of '%s' reach outside it, and its mask or a lock keeps it from growing. Merge them, or choose another target."),
        name);
  return TRUE;
}

gboolean
tessera_replace_check (const TesseraInput *input, const TesseraJob *job, GError **error)
{
  TesseraHandle     drawable = input->drawable;
  g_autofree gchar *name     = gimp_item_get_name (drawable);

  if (gimp_item_is_group (drawable))
    return tessera_fail (error, _ ("'%s' is a layer group, which cannot be replaced."), name);
  if (tessera_layer_is_generated (drawable))
    return tessera_fail (
        error,
        _ ("GIMP draws '%s' from a path or a linked file, so its pixels cannot be replaced. Choose another target."),
        name);
  if (is_locked (drawable))
    return tessera_fail (error, _ ("The pixels of '%s' are locked."), name);
  if (job->plan.transparent && is_alpha_locked (drawable))
    return tessera_fail (
        error, _ ("The alpha channel of '%s' is locked, and the result has transparent parts."),
        name);
  if (gimp_drawable_is_indexed (drawable)
      || (job->plan.needs_hue && ! gimp_drawable_is_rgb (drawable)))
    return tessera_fail (
        error,
        _ ("'%s' cannot hold the colors of the result. Convert the image to RGB, or choose another target."),
        name);
  if (job->plan.width
      && (input->state.selected || ! gimp_item_is_layer (drawable)
          || gimp_layer_is_floating_sel (drawable)))
    return tessera_fail (
        error,
        _ ("Only a whole layer, with nothing selected, can be replaced by a resampled one."));
  return check_live_filters (input, name, error);
}

/* GIMP blends the pixels in through the selection.  `place` is in the image. */
static void
write_pixels (TesseraHandle drawable, GeglBuffer *pixels, const GeglRectangle *place)
{
  GeglRectangle bounds = tessera_drawable_get_bounds (drawable);
  GeglBuffer   *shadow = gimp_drawable_get_shadow_buffer (drawable);
  GeglRectangle within = { place->x - bounds.x, place->y - bounds.y, place->width, place->height };

  /* All of the shadow is merged, also where the pixels do not cover the drawable. */
  if (! gegl_rectangle_contains (place, &bounds))
    {
      g_autoptr (GObject) old    = (GObject *) gimp_drawable_get_buffer (drawable);
      GeglRectangle       merged = { 0 };

      gimp_drawable_mask_intersect (drawable, &merged.x, &merged.y, &merged.width, &merged.height);
      if (! gegl_rectangle_contains (&within, &merged))
        gegl_buffer_copy (GEGL_BUFFER (old), &merged, GEGL_ABYSS_NONE, shadow, &merged);
    }
  gegl_buffer_copy (pixels, NULL, GEGL_ABYSS_NONE, shadow, &within);
  gegl_buffer_flush (shadow);
  g_object_unref (shadow);
  gimp_drawable_merge_shadow (drawable, TRUE);
  gimp_drawable_update (drawable, 0, 0, bounds.width, bounds.height);
}

static void
write_past_selection (const TesseraInput *input, GeglBuffer *pixels, const GeglRectangle *place)
{
  TesseraHandle saved = input->state.selected ? tessera_channel_new (input->image) : TESSERA_NONE;

  if (saved != TESSERA_NONE)
    {
      gimp_channel_combine_masks (saved, input->mask, GIMP_CHANNEL_OP_REPLACE, 0, 0);
      gimp_selection_none (input->image);
    }
  write_pixels (input->drawable, pixels, place);
  if (saved != TESSERA_NONE)
    tessera_image_select_and_drop (input->image, saved);
}

static void
merge_live_filters (const TesseraInput *input)
{
  TesseraHandle       layer  = input->drawable;
  GeglRectangle       seen   = tessera_drawable_get_bounds (input->filtered);
  g_autoptr (GObject) pixels = NULL;

  tessera_drawable_merge_live_filters (layer);
  if (! reaches_outside (input))
    return;
  /* GIMP 3.0 misplaces what lies outside the layer, and leaves it a buffer that
   * does not cover it.  Only a change of size makes a new one, and then what was
   * seen is put back.
   */
  gimp_layer_add_alpha (layer);
  gimp_layer_resize (layer, 1, 1, 0, 0);
  gimp_layer_resize (layer, seen.width, seen.height, 0, 0);
  gimp_layer_set_offsets (layer, seen.x, seen.y);
  pixels = (GObject *) gimp_drawable_get_buffer (input->filtered);
  write_past_selection (input, GEGL_BUFFER (pixels), &seen);
}

static void
resize_layer (TesseraHandle layer, const GeglRectangle *place)
{
  if (gimp_layer_get_mask (layer) == TESSERA_NONE)
    gimp_layer_resize (layer, place->width, place->height, 0, 0);
  else
    {
      /* Only scaling the layer scales its mask.  The user's tool options have no say in it. */
      gimp_context_push ();
      gimp_context_set_interpolation (GIMP_INTERPOLATION_LINEAR);
      gimp_layer_scale (layer, place->width, place->height, FALSE);
      gimp_context_pop ();
    }
  gimp_layer_set_offsets (layer, place->x, place->y);
}

/* It stays the same layer, so it keeps its mask, its locks and all its other settings. */
static void
replace_with_other_size (const TesseraInput  *input,
                         const TesseraTiles  *result,
                         const GeglRectangle *place)
{
  TesseraHandle       layer         = input->drawable;
  const TesseraState *before        = &input->state;
  gboolean            lock_position = gimp_item_get_lock_position (layer);
  gboolean            lock_alpha    = gimp_layer_get_lock_alpha (layer);

  gimp_item_set_lock_position (layer, FALSE);
  gimp_layer_set_lock_alpha (layer, FALSE);
  if (babl_format_has_alpha (result->format))
    gimp_layer_add_alpha (layer);
  else if (gimp_drawable_has_alpha (layer))
    gimp_layer_flatten (layer);
  resize_layer (layer, place);
  write_pixels (layer, result->buffer, place);
  /* Otherwise an export would crop or pad the result to the old canvas. */
  if (tessera_state_fills_canvas (before))
    gimp_image_resize (input->image, place->width, place->height, -place->x, -place->y);
  gimp_layer_set_lock_alpha (layer, lock_alpha);
  gimp_item_set_lock_position (layer, lock_position);
}

void
tessera_replace (const TesseraInput *input, const TesseraJob *job, const TesseraTiles *result)
{
  const TesseraRect *bounds = &result->surface.bounds;
  GeglRectangle      place
      = { bounds->x + input->x, bounds->y + input->y, bounds->width, bounds->height };

  if (input->filtered != TESSERA_NONE)
    merge_live_filters (input);
  if (job->plan.width)
    {
      replace_with_other_size (input, result, &place);
      return;
    }
  if (babl_format_has_alpha (result->format) && ! gimp_drawable_has_alpha (input->drawable))
    gimp_layer_add_alpha (input->drawable);
  if (job->plan.whole_layer)
    write_past_selection (input, result->buffer, &place);
  else
    write_pixels (input->drawable, result->buffer, &place);
}
