#include "gimp/version.h"

#include "gimp/v3/config.h"

static gboolean
parse_css (const gchar *text, TesseraColor *color)
{
  g_autoptr (GObject) parsed = (GObject *) gimp_color_parse_css (text);

  if (parsed)
    *color = tessera_color_from_gegl (GEGL_COLOR (parsed));
  return parsed != NULL;
}

static void
append_and_free (GArray *colors, GeglColor **more)
{
  for (gint i = 0; more && more[i]; i++)
    {
      TesseraColor color = tessera_color_from_gegl (more[i]);

      g_array_append_val (colors, color);
    }
  if (more)
    gimp_color_array_free (more);
}

static gboolean
append_palette (const gchar *name, GArray *colors)
{
  GimpPalette *palette = gimp_palette_get_by_name (name);

  if (palette)
    append_and_free (colors, gimp_palette_get_colors (palette));
  return palette != NULL;
}

static gboolean
sample_gradient (const gchar        *name,
                 const TesseraColor *ink,
                 const TesseraColor *paper,
                 GArray             *samples)
{
  GimpGradient       *gradient   = gimp_gradient_get_by_name (name);
  g_autoptr (GObject) foreground = (GObject *) tessera_color_to_gegl (ink);
  g_autoptr (GObject) background = (GObject *) tessera_color_to_gegl (paper);
  guint               n          = samples->len;

  if (! gradient)
    return FALSE;
  gimp_context_push ();
  gimp_context_set_defaults ();
  gimp_context_set_foreground (GEGL_COLOR (foreground));
  gimp_context_set_background (GEGL_COLOR (background));
  g_array_set_size (samples, 0);
  append_and_free (samples, gimp_gradient_get_uniform_samples (gradient, (gint) n, FALSE));
  gimp_context_pop ();
  return samples->len == n;
}

const TesseraResources tessera_gimp_resources = { parse_css, append_palette, sample_gradient };

TesseraEncoding
tessera_drawable_get_encoding (TesseraHandle drawable, gboolean as_stored)
{
  return tessera_encoding_of (gimp_drawable_get_format (drawable), as_stored);
}

gboolean
tessera_drawable_has_live_filters (TesseraHandle drawable)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (drawable);

  for (gint i = 0; filters && filters[i]; i++)
    if (gimp_drawable_filter_get_visible (filters[i]))
      return TRUE;
  return FALSE;
}

void
tessera_drawable_merge_live_filters (TesseraHandle drawable)
{
  gimp_drawable_merge_filters (drawable);
}

/* The layer that stands at the same place in a duplicate of its image.  Tattoos
 * would not find it, since a duplicate gets new ones.
 */
static GimpItem *
find_twin (GimpImage *duplicate, GimpItem *item)
{
  GimpItem             *parent = gimp_item_get_parent (item);
  g_autofree GimpItem **level  = parent ? gimp_item_get_children (find_twin (duplicate, parent))
                                        : (GimpItem **) gimp_image_get_layers (duplicate);
  GimpImage            *image  = gimp_item_get_image (item);

  return level[gimp_image_get_item_position (image, item)];
}

TesseraHandle
tessera_drawable_copy_filtered (TesseraHandle drawable)
{
  /* A duplicate shares its tiles with the image.  Only layers have live filters. */
  GimpImage    *image = gimp_image_duplicate (gimp_item_get_image (drawable));
  TesseraHandle copy  = find_twin (image, drawable);

  gimp_image_undo_disable (image);
  for (GimpItem *item = copy; item; item = gimp_item_get_parent (item))
    {
      gimp_item_set_lock_content (item, FALSE);
      gimp_item_set_visible (item, TRUE);
    }
  if (gimp_item_is_group (copy))
    return gimp_group_layer_merge (copy);
  /* A filter may have made an opaque layer transparent. */
  gimp_layer_add_alpha (copy);
  gimp_drawable_merge_filters (copy);
  return copy;
}

TesseraHandle
tessera_channel_new (TesseraHandle image)
{
  g_autoptr (GObject) color = (GObject *) gegl_color_new ("black");

  return gimp_channel_new (image, "Tessera", gimp_image_get_width (image),
                           gimp_image_get_height (image), 50, GEGL_COLOR (color));
}

void
tessera_image_select_and_drop (TesseraHandle image, TesseraHandle channel)
{
  g_autofree GimpLayer   **layers   = gimp_image_get_selected_layers (image);
  g_autofree GimpChannel **channels = gimp_image_get_selected_channels (image);

  gimp_context_push ();
  gimp_context_set_defaults ();
  gimp_image_insert_channel (image, channel, NULL, 0);
  gimp_image_select_item (image, GIMP_CHANNEL_OP_REPLACE, channel);
  gimp_image_remove_channel (image, channel);
  gimp_context_pop ();
  if (channels && channels[0])
    gimp_image_set_selected_channels (image, (const GimpChannel **) channels);
  else if (layers && layers[0])
    gimp_image_set_selected_layers (image, (const GimpLayer **) layers);
}

gchar *
tessera_image_get_source_name (TesseraHandle image)
{
  g_autoptr (GFile) file = gimp_image_get_file (image);

  return file ? g_file_get_parse_name (file) : gimp_image_get_name (image);
}
