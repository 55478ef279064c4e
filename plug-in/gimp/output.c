#include "gimp/output.h"

static gboolean
check_replaceable (const TesseraInput *input, gboolean cannot_hold, GError **error)
{
  g_autofree gchar *name = gimp_item_get_name (input->drawable);

  if (gimp_item_is_group (input->drawable))
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("'%s' is a layer group, which cannot be replaced."), name);
  for (TesseraHandle item = input->drawable; item != TESSERA_NONE;
       item               = gimp_item_get_parent (item))
    if (gimp_item_get_lock_content (item))
      return tessera_fail (error, TESSERA_ERROR_FAILED, _ ("The pixels of '%s' are locked."), name);
  if (cannot_hold)
    return tessera_fail (
        error, TESSERA_ERROR_FAILED,
        _ ("'%s' cannot hold the colors of the result. Convert the image to RGB, or choose another target."),
        name);
  return TRUE;
}

static TesseraHandle
image_like (const TesseraInput *input, const TesseraJob *job, const TesseraRect *size)
{
  GimpImageBaseType old = gimp_image_get_base_type (input->image);
  gboolean          gray
      = job->plan.channels ? job->plan.channels < 3 : old == GIMP_GRAY && ! job->plan.needs_hue;
  TesseraHandle image
      = gimp_image_new_with_precision (size->width, size->height, gray ? GIMP_GRAY : GIMP_RGB,
                                       gimp_image_get_precision (input->image));
  g_autoptr (GObject) profile = (GObject *) gimp_image_get_color_profile (input->image);

  gimp_image_undo_disable (image);
  /* A resampled picture keeps its real size, so that areas measure the same. */
  gimp_image_set_resolution (image, job->x_ppi * size->width / job->area.width,
                             job->y_ppi * size->height / job->area.height);
  if (profile && gray == (old == GIMP_GRAY))
    gimp_image_set_color_profile (image, GIMP_COLOR_PROFILE (profile));
  return image;
}

static void
open_layer (TesseraOutput *self, TesseraJob *job, gboolean alpha)
{
  gboolean      gray = gimp_image_get_base_type (self->image) == GIMP_GRAY;
  GimpImageType type = gray ? (alpha ? GIMP_GRAYA_IMAGE : GIMP_GRAY_IMAGE)
                            : (alpha ? GIMP_RGBA_IMAGE : GIMP_RGB_IMAGE);

  self->layer = gimp_layer_new (self->image, "Tessera", self->area.width, self->area.height, type,
                                100, GIMP_LAYER_MODE_NORMAL);
  tessera_tiles_init (&self->pixels, self->layer, gimp_drawable_get_buffer (self->layer),
                      job->plan.as_stored, job->area.x, job->area.y);
}

static void
open_replacement (TesseraOutput *self, TesseraJob *job)
{
  TesseraHandle drawable = self->input->drawable;
  gboolean      is_layer = gimp_item_is_layer (drawable);
  gint          x, y;

  /* Either change would leave the shadow buffer stale, so those results wait
   * in a layer of their own.
   */
  self->add_alpha = is_layer && job->plan.transparent && ! gimp_drawable_has_alpha (drawable);
  if (self->add_alpha || (is_layer && tessera_drawable_has_live_filters (drawable)))
    {
      open_layer (self, job, self->add_alpha || gimp_drawable_has_alpha (drawable));
      return;
    }
  gimp_drawable_get_offsets (drawable, &x, &y);
  tessera_tiles_init (&self->pixels, drawable, gimp_drawable_get_shadow_buffer (drawable),
                      job->plan.as_stored, x - self->input->x, y - self->input->y);
}

gboolean
tessera_output_open (TesseraOutput      *self,
                     const TesseraInput *input,
                     TesseraJob         *job,
                     GError            **error)
{
  const TesseraCommon *common = job->settings;
  GimpImageBaseType    type   = gimp_image_get_base_type (input->image);
  gboolean             in_gray
      = type == GIMP_GRAY
        || (common->target == TESSERA_TARGET_REPLACE && ! gimp_item_is_layer (input->drawable));
  gboolean indexed     = common->target == TESSERA_TARGET_REPLACE
                             ? gimp_drawable_is_indexed (input->drawable)
                             : type == GIMP_INDEXED;
  gboolean alpha       = job->plan.transparent;
  gboolean cannot_hold = indexed || (in_gray && job->plan.needs_hue);

  *self = (TesseraOutput){ input,
                           common->target,
                           job->area,
                           input->image,
                           TESSERA_NONE,
                           TESSERA_NONE,
                           .merged  = common->merged,
                           .resized = job->plan.width != 0 };
  self->area.x += input->x;
  self->area.y += input->y;
  if (self->resized)
    {
      self->area.width  = job->plan.width;
      self->area.height = job->plan.height;
      alpha = job->plan.channels ? job->plan.channels == 4 : job->source->format.channels % 2 == 0;
    }
  if (self->target == TESSERA_TARGET_NEW_LAYER && cannot_hold)
    self->target = TESSERA_TARGET_NEW_IMAGE;
  if (self->target == TESSERA_TARGET_REPLACE && ! check_replaceable (input, cannot_hold, error))
    return FALSE;
  if (self->target == TESSERA_TARGET_REPLACE && self->resized
      && (input->selected || ! gimp_item_is_layer (input->drawable)
          || gimp_layer_is_floating_sel (input->drawable)))
    return tessera_fail (
        error, TESSERA_ERROR_FAILED,
        _ ("Only a whole layer, with nothing selected, can be replaced by a resampled one."));

  if (self->target == TESSERA_TARGET_NEW_IMAGE)
    self->image = image_like (input, job, &self->area);
  /* GIMP blends a replacement through the selection by itself. */
  job->mask_as_alpha = input->selected && self->target != TESSERA_TARGET_REPLACE;
  if (self->target == TESSERA_TARGET_REPLACE && ! self->resized)
    open_replacement (self, job);
  else if (self->target != TESSERA_TARGET_NONE)
    open_layer (self, job, alpha || job->mask_as_alpha);
  job->result = self->pixels.buffer ? &self->pixels.surface : NULL;

  if (job->plan.selects)
    {
      self->channel = tessera_channel_new (input->image);
      tessera_tiles_init (&self->matches, self->channel, gimp_drawable_get_buffer (self->channel),
                          TRUE, -input->x, -input->y);
      job->matches = &self->matches.surface;
    }
  return TRUE;
}

static void
insert_above_source (const TesseraOutput *self)
{
  TesseraHandle below    = self->input->drawable;
  TesseraHandle parent   = TESSERA_NONE;
  gint          position = 0;

  if (gimp_item_is_layer_mask (below))
    below = gimp_layer_from_mask (below);
  if ((! self->merged || self->target == TESSERA_TARGET_REPLACE) && gimp_item_is_layer (below)
      && ! gimp_layer_is_floating_sel (below))
    {
      parent   = gimp_item_get_parent (below);
      position = gimp_image_get_item_position (self->image, below);
    }
  gimp_layer_set_offsets (self->layer, self->area.x, self->area.y);
  gimp_image_insert_layer (self->image, self->layer, parent, position);
}

static void
copy_to_shadow (const TesseraOutput *self)
{
  TesseraHandle       drawable = self->input->drawable;
  g_autoptr (GObject) from     = (GObject *) gimp_drawable_get_buffer (self->layer);
  g_autoptr (GObject) to       = NULL;
  gint                x, y;

  if (tessera_drawable_has_live_filters (drawable))
    tessera_drawable_merge_live_filters (drawable);
  if (self->add_alpha)
    gimp_layer_add_alpha (drawable);
  gimp_drawable_get_offsets (drawable, &x, &y);
  to = (GObject *) gimp_drawable_get_shadow_buffer (drawable);
  gegl_buffer_copy (
      GEGL_BUFFER (from), NULL, GEGL_ABYSS_NONE, GEGL_BUFFER (to),
      GEGL_RECTANGLE (self->area.x - x, self->area.y - y, self->area.width, self->area.height));
  gegl_buffer_flush (GEGL_BUFFER (to));
}

static void
replace_pixels (const TesseraOutput *self)
{
  TesseraHandle drawable = self->input->drawable;

  if (self->layer != TESSERA_NONE)
    copy_to_shadow (self);
  gimp_drawable_merge_shadow (drawable, TRUE);
  gimp_drawable_update (drawable, 0, 0, gimp_drawable_get_width (drawable),
                        gimp_drawable_get_height (drawable));
}

/* A result of another size takes the old layer's place, name and settings. */
static void
replace_layer (const TesseraOutput *self)
{
  TesseraHandle     old   = self->input->drawable;
  g_autofree gchar *name  = gimp_item_get_name (old);
  gboolean          fills = gimp_drawable_get_width (old) == gimp_image_get_width (self->image)
                   && gimp_drawable_get_height (old) == gimp_image_get_height (self->image);

  gimp_layer_set_mode (self->layer, gimp_layer_get_mode (old));
  gimp_layer_set_opacity (self->layer, gimp_layer_get_opacity (old));
  gimp_item_set_visible (self->layer, gimp_item_get_visible (old));
  insert_above_source (self);
  gimp_image_remove_layer (self->image, old);
  gimp_item_set_name (self->layer, name);
  /* Otherwise an export would crop or pad the result to the old canvas. */
  if (fills)
    gimp_image_resize_to_layers (self->image);
}

TesseraHandle
tessera_output_commit (TesseraOutput *self, const gchar *name)
{
  TesseraHandle image    = self->input->image;
  gboolean      in_place = self->target == TESSERA_TARGET_REPLACE && ! self->resized;
  TesseraHandle result   = in_place ? self->input->drawable : self->layer;
  gboolean      changes  = self->target <= TESSERA_TARGET_REPLACE || self->channel != TESSERA_NONE;

  tessera_tiles_clear (&self->pixels);
  tessera_tiles_clear (&self->matches);
  if (self->layer != TESSERA_NONE)
    gimp_item_set_name (self->layer, name);

  if (changes)
    gimp_image_undo_group_start (image);
  if (in_place)
    replace_pixels (self);
  else if (self->target == TESSERA_TARGET_REPLACE)
    replace_layer (self);
  if (self->channel != TESSERA_NONE)
    tessera_image_select_and_drop (image, self->channel);
  if (self->target == TESSERA_TARGET_NEW_LAYER)
    insert_above_source (self);
  if (changes)
    gimp_image_undo_group_end (image);

  if (self->target == TESSERA_TARGET_NEW_IMAGE)
    {
      gimp_image_insert_layer (self->image, self->layer, TESSERA_NONE, 0);
      gimp_image_undo_enable (self->image);
    }
  /* What is GIMP's now is not ours to delete. */
  self->image   = image;
  self->channel = TESSERA_NONE;
  if (! in_place)
    self->layer = TESSERA_NONE;
  return result;
}

void
tessera_output_clear (TesseraOutput *self)
{
  if (! self->input)
    return;
  tessera_tiles_clear (&self->pixels);
  tessera_tiles_clear (&self->matches);
  if (self->layer != TESSERA_NONE)
    gimp_item_delete (self->layer);
  if (self->channel != TESSERA_NONE)
    gimp_item_delete (self->channel);
  if (self->image != self->input->image)
    gimp_image_delete (self->image);
}
