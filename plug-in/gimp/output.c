#include "gimp/output.h"

#include "gimp/image-scale.h"
#include "gimp/layers.h"
#include "gimp/stored-scale.h"

/* GIMP's exporters and its playback read a frame's time and disposal from its name. */
#define FRAME_NAME "%s, %u (%dms)(replace)"
#define FRAME_MILLISECONDS 60
/* The finished picture stays for a moment before an animation starts again. */
#define LAST_FRAME_MILLISECONDS 2000

/* A layer whose colours the image cannot hold goes to a new image instead. */
static TesseraTarget
target_of (const TesseraInput *input, const TesseraJob *job)
{
  TesseraTarget     target = ((const TesseraCommon *) job->settings)->target;
  GimpImageBaseType type   = gimp_image_get_base_type (input->image);

  if (target == TESSERA_TARGET_NEW_LAYER
      && (type == GIMP_INDEXED || (type == GIMP_GRAY && job->plan.needs_hue)))
    return TESSERA_TARGET_NEW_IMAGE;
  return target;
}

TesseraResultFormat
tessera_output_get_format (const TesseraInput *input, const TesseraJob *job)
{
  TesseraTarget       target   = target_of (input, job);
  gboolean            replaces = target == TESSERA_TARGET_REPLACE;
  TesseraEncoding     like     = job->source.encoding;
  TesseraResultFormat result;
  gboolean            alpha;

  like.gray = replaces ? gimp_drawable_is_gray (input->drawable)
                       : gimp_image_get_base_type (input->image) == GIMP_GRAY;
  result = tessera_job_get_result_format (job, &like, job->source.pixels->format.channels % 2 == 0);
  if (target >= TESSERA_TARGET_NEW_IMAGE)
    return result;

  /* In an image that is there, a layer is grey if the image is, and a channel has no alpha. */
  alpha = result.format.channels % 2 == 0;
  if (replaces && ! job->plan.width)
    alpha = gimp_item_is_layer (input->drawable)
            && (alpha || gimp_drawable_has_alpha (input->drawable));
  result.encoding        = like;
  result.format.channels = (like.gray ? 1 : 3) + alpha;
  return result;
}

static TesseraHandle
image_like (const TesseraInput *input, const TesseraResultFormat *result)
{
  const TesseraRect *size = &result->bounds;
  gboolean           gray = result->encoding.gray;
  TesseraHandle      image
      = gimp_image_new_with_precision (size->width, size->height, gray ? GIMP_GRAY : GIMP_RGB,
                                       gimp_image_get_precision (input->image));
  g_autoptr (GObject) profile = (GObject *) gimp_image_get_color_profile (input->image);

  gimp_image_undo_disable (image);
  if (profile && gray == (gimp_image_get_base_type (input->image) == GIMP_GRAY))
    gimp_image_set_color_profile (image, GIMP_COLOR_PROFILE (profile));
  return image;
}

static TesseraHandle
open_layer (const TesseraOutput *self,
            const TesseraRect   *bounds,
            gint                 channels,
            TesseraTiles        *tiles)
{
  static const GimpImageType types[]
      = { GIMP_GRAY_IMAGE, GIMP_GRAYA_IMAGE, GIMP_RGB_IMAGE, GIMP_RGBA_IMAGE };
  TesseraHandle layer = gimp_layer_new (self->image, "Tessera", bounds->width, bounds->height,
                                        types[channels - 1], 100, GIMP_LAYER_MODE_NORMAL);

  tessera_tiles_init (tiles, layer, self->job->plan.as_stored, bounds->x, bounds->y);
  return layer;
}

static void
drop_frames (TesseraOutput *self, guint first)
{
  tessera_tiles_clear (&self->frame);
  for (guint i = first; i < self->frames->len; i++)
    gimp_item_delete (g_array_index (self->frames, TesseraHandle, i));
  g_array_set_size (self->frames, first);
}

static const TesseraSurface *
open_frame (gint frame, gpointer data, GError **error)
{
  TesseraOutput        *self = data;
  const TesseraSurface *last = &self->pixels.surface;
  TesseraHandle         layer;

  drop_frames (self, frame);
  layer = open_layer (self, &last->bounds, last->format.channels, &self->frame);
  g_array_append_val (self->frames, layer);
  return &self->frame.surface;
}

static gboolean
close_frame (gint frame, gpointer data, GError **error)
{
  tessera_tiles_clear (&((TesseraOutput *) data)->frame);
  return TRUE;
}

gboolean
tessera_output_open (TesseraOutput      *self,
                     const TesseraInput *input,
                     TesseraJob         *job,
                     GError            **error)
{
  TesseraResultFormat result;

  *self = (TesseraOutput){ input,
                           job,
                           target_of (input, job),
                           input->image,
                           TESSERA_NONE,
                           TESSERA_NONE,
                           .frames = g_array_new (FALSE, FALSE, sizeof (TesseraHandle)) };
  if (self->target == TESSERA_TARGET_REPLACE && ! tessera_replace_check (input, job, error))
    return FALSE;

  /* GIMP blends a replacement through the selection by itself. */
  job->result.selection_as_alpha
      = input->state.selected && ! job->plan.whole_layer && self->target != TESSERA_TARGET_REPLACE;
  result = tessera_output_get_format (input, job);
  if (self->target == TESSERA_TARGET_NEW_IMAGE)
    self->image = image_like (input, &result);
  if (self->target == TESSERA_TARGET_REPLACE)
    tessera_tiles_init_private (&self->pixels, input->drawable, job->plan.as_stored, &result.bounds,
                                result.format.channels);
  else if (self->target != TESSERA_TARGET_NONE)
    self->layer = open_layer (self, &result.bounds, result.format.channels, &self->pixels);
  job->frames         = (TesseraFrames){ open_frame, close_frame, self };
  job->takes_path     = TRUE;
  job->takes_underlay = self->layer != TESSERA_NONE;
  job->result.pixels  = self->pixels.buffer ? &self->pixels.surface : NULL;

  if (job->plan.selects)
    {
      self->channel = tessera_channel_new (input->image);
      tessera_tiles_init (&self->matches, self->channel, TRUE, -input->x, -input->y);
      job->matches = &self->matches.surface;
    }
  return TRUE;
}

gboolean
tessera_output_take_from_gimp (TesseraOutput *self)
{
  TesseraHandle layer = tessera_output_filter_in_gimp (self);

  if (layer == TESSERA_NONE)
    return FALSE;
  tessera_tiles_clear (&self->pixels);
  gimp_item_delete (self->layer);
  self->layer = layer;
  return TRUE;
}

static gboolean
changes_image (const TesseraOutput *self)
{
  return self->target <= TESSERA_TARGET_REPLACE || self->channel != TESSERA_NONE
         || (self->job->plan.traces && self->target != TESSERA_TARGET_NEW_IMAGE);
}

gboolean
tessera_output_check (const TesseraOutput *self, GError **error)
{
  const TesseraInput *input    = self->input;
  gboolean            replaces = self->target == TESSERA_TARGET_REPLACE;
  TesseraState        now;

  if (! changes_image (self))
    return TRUE;
  now = tessera_state_of (input->image, input->drawable);
  if (! tessera_state_equal (&input->state, &now))
    return tessera_fail (
        error,
        _ ("The image or the layer was changed while the filter ran, so the result was not applied."));
  if (replaces && ! tessera_state_has_selection (&input->state, input->image, input->mask))
    return tessera_fail (
        error,
        _ ("The selection was changed while the filter ran, so the result was not applied."));
  return ! replaces || tessera_replace_check (input, self->job, error);
}

static void
insert_beside_source (const TesseraOutput *self, TesseraHandle layer)
{
  const TesseraInput *input    = self->input;
  TesseraHandle       below    = input->drawable;
  TesseraHandle       parent   = TESSERA_NONE;
  gint                position = 0;

  if (gimp_item_is_layer_mask (below))
    below = gimp_layer_from_mask (below);
  if (! ((const TesseraCommon *) self->job->settings)->merged && gimp_item_is_layer (below)
      && ! gimp_layer_is_floating_sel (below))
    {
      parent   = gimp_item_get_parent (below);
      position = gimp_image_get_item_position (self->image, below) + self->job->plan.goes_under;
    }
  gimp_layer_set_offsets (layer, self->job->source.area.x + input->x,
                          self->job->source.area.y + input->y);
  gimp_image_insert_layer (self->image, layer, parent, position);
}

/* Puts a layer right under the result, and over the same pixels. */
static void
insert_under_result (const TesseraOutput *self, TesseraHandle layer, const gchar *name)
{
  gint x, y;

  gimp_drawable_get_offsets (self->layer, &x, &y);
  gimp_layer_set_offsets (layer, x, y);
  gimp_item_set_name (layer, name);
  gimp_image_insert_layer (self->image, layer, (TesseraHandle) gimp_item_get_parent (self->layer),
                           gimp_image_get_item_position (self->image, self->layer) + 1);
  tessera_image_activate (self->image, self->layer);
}

/* Lines that lie on the scan which they came from can hardly be told from it. */
static void
insert_paper (const TesseraOutput *self)
{
  TesseraHandle paper
      = gimp_layer_new (self->image, "", gimp_drawable_get_width (self->layer),
                        gimp_drawable_get_height (self->layer),
                        gimp_drawable_is_gray (self->layer) ? GIMP_GRAY_IMAGE : GIMP_RGB_IMAGE, 100,
                        GIMP_LAYER_MODE_NORMAL);

  gimp_drawable_fill (paper, GIMP_FILL_WHITE);
  insert_under_result (self, paper, _ ("White Paper"));
}

/* A new image gets a copy of the lines.  Lines on paper would hide what is under them, so they
 * are made to multiply it.
 */
static void
show_lines_over_result (const TesseraOutput *self)
{
  TesseraHandle lines = self->input->drawable;

  if (! gimp_item_is_valid (lines) || ! gimp_item_is_layer (lines)
      || ((const TesseraCommon *) self->job->settings)->merged)
    return;
  if (self->target == TESSERA_TARGET_NEW_IMAGE)
    {
      lines = gimp_layer_new_from_drawable (lines, self->image);
      gimp_layer_set_offsets (lines, -self->job->source.area.x, -self->job->source.area.y);
      gimp_image_insert_layer (self->image, lines, TESSERA_NONE, 0);
      tessera_image_activate (self->image, self->layer);
    }
  if (self->job->results.has_opaque_source)
    gimp_layer_set_mode (lines, GIMP_LAYER_MODE_MULTIPLY);
}

/* The first frame is the lowest, and the result is the last. */
static void
insert_layers (TesseraOutput *self, const gchar *name)
{
  const TesseraPlan *plan = &self->job->plan;
  guint              n    = self->frames->len;
  g_autofree gchar  *last = g_strdup_printf (FRAME_NAME, name, n + 1, LAST_FRAME_MILLISECONDS);

  gimp_item_set_name (self->layer, n > 0 && ! plan->underlay ? last : name);
  if (self->target == TESSERA_TARGET_NEW_LAYER)
    insert_beside_source (self, self->layer);
  else
    gimp_image_insert_layer (self->image, self->layer, TESSERA_NONE, 0);
  for (guint i = 0; i < n; i++)
    {
      g_autofree gchar *numbered = g_strdup_printf (FRAME_NAME, name, i + 1, FRAME_MILLISECONDS);

      insert_under_result (self, g_array_index (self->frames, TesseraHandle, i),
                           plan->underlay ? plan->underlay : numbered);
    }
  g_array_set_size (self->frames, 0);
  if (self->is_for_user && plan->wants_paper && self->target == TESSERA_TARGET_NEW_LAYER)
    insert_paper (self);
  if (self->is_for_user && plan->goes_under)
    show_lines_over_result (self);
}

static void
insert_path (const TesseraOutput *self, const gchar *name)
{
  const TesseraJob *job = self->job;
  gboolean          own = self->target == TESSERA_TARGET_NEW_IMAGE;

  tessera_image_add_path (self->image, name, &job->results.path,
                          own ? -job->source.area.x : self->input->x,
                          own ? -job->source.area.y : self->input->y);
}

/* The image now shows just the area that was read.  It keeps the real size of that, so that areas
 * measure the same after resampling.
 */
static void
carry_real_size (const TesseraOutput *self)
{
  const TesseraRect *area = &self->job->source.area;
  gdouble            x_ppi, y_ppi;

  gimp_image_get_resolution (self->input->image, &x_ppi, &y_ppi);
  gimp_image_set_resolution (self->image, x_ppi * gimp_image_get_width (self->image) / area->width,
                             y_ppi * gimp_image_get_height (self->image) / area->height);
  tessera_image_carry_scale (self->image, &self->job->scales.own, area);
}

/* An image has one scale.  A layer whose pixels have another size must not be measured by it. */
static void
settle_scale (const TesseraOutput *self, TesseraHandle result)
{
  const TesseraJob *job        = self->job;
  gboolean          is_resized = job->plan.width
                        && (job->plan.width != job->source.area.width
                            || job->plan.height != job->source.area.height);
  g_autoptr (GArray) layers = NULL;

  if (self->target == TESSERA_TARGET_NEW_IMAGE)
    carry_real_size (self);
  else if (self->target == TESSERA_TARGET_REPLACE && is_resized
           && tessera_state_fills_canvas (&self->input->state))
    {
      carry_real_size (self);
      layers = tessera_image_list_leaves (self->image);
      for (guint i = 0; i < layers->len; i++)
        if (g_array_index (layers, TesseraHandle, i) != result)
          tessera_layer_disown_scale (g_array_index (layers, TesseraHandle, i));
    }
  else if (is_resized || (self->target == TESSERA_TARGET_NEW_LAYER && job->scales.own.is_lost))
    tessera_layer_disown_scale (result);
}

TesseraHandle
tessera_output_commit (TesseraOutput *self, const gchar *name)
{
  TesseraHandle image = self->input->image;
  TesseraHandle result
      = self->target == TESSERA_TARGET_REPLACE ? self->input->drawable : self->layer;
  gboolean changes = changes_image (self);

  tessera_tiles_clear (&self->matches);
  if (self->layer != TESSERA_NONE)
    tessera_tiles_clear (&self->pixels);

  if (changes)
    gimp_image_undo_group_start (image);
  if (self->target == TESSERA_TARGET_REPLACE)
    tessera_replace (self->input, self->job, &self->pixels);
  if (self->channel != TESSERA_NONE)
    tessera_image_select_and_drop (image, self->channel);
  if (self->layer != TESSERA_NONE)
    insert_layers (self, name);
  if (self->job->plan.traces)
    insert_path (self, name);
  if (result != TESSERA_NONE)
    settle_scale (self, result);
  if (changes)
    gimp_image_undo_group_end (image);

  if (self->target == TESSERA_TARGET_NEW_IMAGE)
    gimp_image_undo_enable (self->image);
  /* These now belong to GIMP, so tessera_output_clear () must not delete them. */
  self->image   = image;
  self->channel = self->layer = TESSERA_NONE;
  return result;
}

void
tessera_output_clear (TesseraOutput *self)
{
  if (! self->input)
    return;
  /* Flushing a private buffer would only write it to GEGL's swap file. */
  if (self->target == TESSERA_TARGET_REPLACE)
    g_clear_object (&self->pixels.buffer);
  tessera_tiles_clear (&self->pixels);
  tessera_tiles_clear (&self->matches);
  drop_frames (self, 0);
  g_array_unref (self->frames);
  if (self->layer != TESSERA_NONE)
    gimp_item_delete (self->layer);
  if (self->channel != TESSERA_NONE)
    gimp_item_delete (self->channel);
  if (self->image != self->input->image)
    gimp_image_delete (self->image);
}
