/* Makes a filter's new layer inside GIMP, by its live filter.  No pixel then crosses the pipe to
 * the plug-in, which takes several times as long as a light filter does.
 */
#include <string.h>

#include "gimp/output.h"
#include "job/provenance.h"

/* Below this, asking GIMP about the operation takes longer than sending the pixels. */
#define LEAST_PIXELS 1e6
/* GIMP shows no progress meanwhile, and Cancel cannot stop it. */
#define MOST_WORK 0.5

/* A live filter takes a number as it would be typed, and a colour through another space. */
static gboolean
arrives_intact (const TesseraLive *live, const TesseraParam *param, const gchar *text)
{
  gdouble number = g_ascii_strtod (text, NULL);

  if (param->type == TESSERA_PARAM_DOUBLE)
    return tessera_number_as_typed (number) == number;
  return param->type != TESSERA_PARAM_COLOR
         && ! (live->without && g_strv_contains (live->without, text));
}

/* Gives the operation all that differs from the defaults.  It fails if it has no such property. */
static gboolean
configure (GObject *config, const TesseraJob *job)
{
  const TesseraLive          *live = job->filter->live;
  g_autoptr (TesseraSettings) wanted
      = tessera_settings_reduce (job->settings, TESSERA_RECORD_DRAWING);
  g_autoptr (TesseraSettings) defaults = tessera_settings_new (&job->filter->schema);

  for (const TesseraParam *param = job->filter->schema.params; param->name; param++)
    {
      g_autofree gchar *text  = tessera_settings_get (wanted, param),
                       *usual = tessera_settings_get (defaults, param);
      g_autofree gchar *name  = tessera_live_get_property_name (live, param);

      if (strcmp (text, usual) == 0 && param->type != TESSERA_PARAM_DEVICE)
        continue;
      if (! name || ! g_object_class_find_property (G_OBJECT_GET_CLASS (config), name)
          || ! arrives_intact (live, param, text))
        return FALSE;
      if (param->type == TESSERA_PARAM_DOUBLE)
        g_object_set (config, name, TESSERA_VALUE (gdouble, wanted, param), NULL);
      else if (param->type == TESSERA_PARAM_INT || param->type == TESSERA_PARAM_BOOLEAN)
        g_object_set (config, name, TESSERA_VALUE (gint, wanted, param), NULL);
      else
        g_object_set (config, name, param->type == TESSERA_PARAM_DEVICE ? "builtin" : text, NULL);
    }
  return TRUE;
}

/* Whether the result is the filtered source, in that layer's own format, and nothing else. */
static gboolean
is_plain (const TesseraOutput *output)
{
  const TesseraJob    *job    = output->job;
  const TesseraFilter *filter = job->filter;
  TesseraHandle        source = output->input->source;

  return filter->live && ! filter->live->fixed && ! filter->tables && ! filter->returns.params
         && output->target == TESSERA_TARGET_NEW_LAYER && ! job->source.selection
         && job->plan.footprint.local && ! job->plan.transparent && job->plan.work < MOST_WORK
         && tessera_job_pixels (job) >= LEAST_PIXELS
         && job->source.encoding.seen == job->source.encoding.stored
         && job->source.pixels->format.depth < 32 && job->source.pixels->format.channels % 2 == 1
         && job->source.pixels->format.channels == job->result.pixels->format.channels
         && G_OBJECT_TYPE (source) == GIMP_TYPE_LAYER && ! gimp_item_is_text_layer (source)
         && gimp_item_get_image (source) == output->image && ! g_getenv ("TESSERA_MAX_BUFFER");
}

/* A copy shares the source's tiles, and also all that a new layer would not have. */
static void
make_plain (GimpLayer *layer)
{
  GimpItem      *item      = GIMP_ITEM (layer);
  g_auto (GStrv) parasites = gimp_item_get_parasite_list (item);

  gimp_item_set_lock_content (item, FALSE);
  gimp_item_set_lock_position (item, FALSE);
  gimp_item_set_lock_visibility (item, FALSE);
  gimp_item_set_visible (item, TRUE);
  gimp_item_set_color_tag (item, GIMP_COLOR_TAG_NONE);
  if (gimp_layer_get_mask (layer))
    gimp_layer_remove_mask (layer, GIMP_MASK_DISCARD);
  gimp_layer_set_lock_alpha (layer, FALSE);
  gimp_layer_set_opacity (layer, 100);
  gimp_layer_set_mode (layer, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_blend_space (layer, GIMP_LAYER_COLOR_SPACE_AUTO);
  gimp_layer_set_composite_space (layer, GIMP_LAYER_COLOR_SPACE_AUTO);
  gimp_layer_set_composite_mode (layer, GIMP_LAYER_COMPOSITE_AUTO);
  for (gint i = 0; parasites && parasites[i]; i++)
    gimp_item_detach_parasite (item, parasites[i]);
}

/* The work is done in an image of its own, so that the user's sees none of it. */
TesseraHandle
tessera_output_filter_in_gimp (const TesseraOutput *self)
{
  const TesseraJob   *job     = self->job;
  g_autoptr (GObject) profile = NULL;
  GimpImage          *scratch;
  GimpLayer          *layer, *result = NULL;
  GimpDrawableFilter *filter;

  if (! is_plain (self) || tessera_drawable_count_live_filters (self->input->source, FALSE) > 0)
    return TESSERA_NONE;
  scratch = gimp_image_new_with_precision (job->source.area.width, job->source.area.height,
                                           gimp_image_get_base_type (self->image),
                                           gimp_image_get_precision (self->image));
  profile = (GObject *) gimp_image_get_color_profile (self->image);
  gimp_image_undo_disable (scratch);
  if (profile)
    gimp_image_set_color_profile (scratch, GIMP_COLOR_PROFILE (profile));
  layer = gimp_layer_new_from_drawable (self->input->source, scratch);
  gimp_image_insert_layer (scratch, layer, NULL, 0);
  make_plain (layer);

  filter = gimp_drawable_filter_new (GIMP_DRAWABLE (layer), job->filter->live->name, NULL);
  if (filter && configure (G_OBJECT (gimp_drawable_filter_get_config (filter)), job))
    {
      gimp_drawable_merge_filter (GIMP_DRAWABLE (layer), filter);
      /* GIMP deletes a filter once it has merged it. */
      if (! gimp_drawable_filter_is_valid (filter)
          && ! gimp_drawable_has_alpha (GIMP_DRAWABLE (layer)))
        result = gimp_layer_new_from_drawable (GIMP_DRAWABLE (layer), self->image);
    }
  else if (filter)
    gimp_drawable_filter_delete (filter);
  gimp_image_delete (scratch);
  return result;
}
