#include "gimp/version.h"

#include "gimp/v3/config.h"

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
append_palette (const gchar *name, GArray *colors, GPtrArray *names)
{
  GimpPalette *palette = gimp_palette_get_by_name (name);

  if (palette)
    append_and_free (colors, gimp_palette_get_colors (palette));
  for (gint i = 0; names->len < colors->len; i++)
    {
      gchar *entry = NULL;

      gimp_palette_get_entry_name (palette, i, &entry);
      g_ptr_array_add (names, entry ? entry : g_strdup (""));
    }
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

const TesseraResources tessera_gimp_resources = { append_palette, sample_gradient };

TesseraEncoding
tessera_drawable_get_encoding (TesseraHandle drawable, gboolean as_stored)
{
  return tessera_encoding_of (gimp_drawable_get_format (drawable), as_stored);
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

gboolean
tessera_image_is_in_millimeters (TesseraHandle image)
{
  return gimp_image_get_unit (image) == gimp_unit_mm ();
}

TesseraHandle
tessera_layer_group_new (TesseraHandle image)
{
  return gimp_group_layer_new (image, NULL);
}

TesseraHandle
tessera_text_layer_new (TesseraHandle image, const gchar *text, gdouble pixels)
{
  g_autofree GimpFont **fonts = gimp_fonts_get_list ("");

  return fonts && fonts[0] ? gimp_text_layer_new (image, text, gimp_context_get_font (), pixels,
                                                  gimp_unit_pixel ())
                           : NULL;
}

void
tessera_set_foreground (const TesseraColor *color)
{
  g_autoptr (GObject) value = (GObject *) tessera_color_to_gegl (color);

  gimp_context_set_foreground (GEGL_COLOR (value));
}

void
tessera_image_activate (TesseraHandle image, TesseraHandle drawable)
{
  if (gimp_item_is_layer (drawable))
    gimp_image_set_selected_layers (image, (const GimpLayer *[]){ drawable, NULL });
  else
    gimp_image_set_selected_channels (image, (const GimpChannel *[]){ drawable, NULL });
}

GArray *
tessera_image_list_paths (TesseraHandle image)
{
  g_autofree GimpPath **paths = gimp_image_get_paths (image);

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (TesseraHandle)), paths,
                              gimp_core_object_array_get_length ((GObject **) paths));
}

TesseraHandle
tessera_image_get_active_path (TesseraHandle image)
{
  g_autofree GimpPath **paths = gimp_image_get_selected_paths (image);

  return paths ? paths[0] : NULL;
}

void
tessera_image_set_active_path (TesseraHandle image, TesseraHandle path)
{
  /* GIMP refuses an empty list. */
  if (path != TESSERA_NONE)
    gimp_image_set_selected_paths (image, (const GimpPath *[]){ path, NULL });
}

GArray *
tessera_image_list_layers (TesseraHandle image, TesseraHandle group)
{
  g_autofree GObject **layers = group ? (GObject **) gimp_item_get_children (group)
                                      : (GObject **) gimp_image_get_layers (image);

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (TesseraHandle)), layers,
                              gimp_core_object_array_get_length (layers));
}

/* These came with GIMP 3.2, and one build serves 3.0 too. */
gboolean
tessera_layer_is_generated (TesseraHandle layer)
{
  return g_strv_contains (TESSERA_LIST ("GimpVectorLayer", "GimpLinkLayer"),
                          G_OBJECT_TYPE_NAME (layer));
}

GBytes *
tessera_drawable_get_thumbnail (TesseraHandle drawable, gint side, gint size[3])
{
  GBytes *data
      = gimp_drawable_get_thumbnail_data (drawable, side, side, &size[0], &size[1], &size[2]);

  return data ? data : g_bytes_new (NULL, 0);
}

TesseraHandle
tessera_image_load (GFile *file, GError **error)
{
  GimpImage *image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);

  if (image)
    gimp_image_policy_rotate (image, FALSE);
  else
    tessera_fail (error, _ ("GIMP cannot read it as a picture (%s)."),
                  gimp_pdb_get_last_error (gimp_get_pdb ()));
  return image;
}
