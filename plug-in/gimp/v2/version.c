#include "gimp/version.h"
#include "gimp/output.h"

static TesseraColor
from_rgb (const GimpRGB *rgb)
{
  TesseraColor color = { { rgb->r, rgb->g, rgb->b, rgb->a } };

  tessera_color_snap (&color);
  return color;
}

static gboolean
append_palette (const gchar *name, GArray *colors, GPtrArray *names)
{
  g_autofree GimpRGB *entries = NULL;
  gint                n;

  if (! gimp_palette_get_info (name, &n))
    return FALSE;
  entries = gimp_palette_get_colors (name, &n);
  for (gint i = 0; i < n; i++)
    {
      TesseraColor color = from_rgb (&entries[i]);
      gchar       *entry = NULL;

      gimp_palette_entry_get_name (name, i, &entry);
      g_array_append_val (colors, color);
      g_ptr_array_add (names, entry ? entry : g_strdup (""));
    }
  return TRUE;
}

static gboolean
sample_gradient (const gchar        *name,
                 const TesseraColor *ink,
                 const TesseraColor *paper,
                 GArray             *samples)
{
  g_autofree gdouble *rgba = NULL;
  gint                n    = 0;

  gimp_context_push ();
  gimp_context_set_defaults ();
  gimp_context_set_foreground (&(GimpRGB){ ink->rgba[0], ink->rgba[1], ink->rgba[2], 1 });
  gimp_context_set_background (&(GimpRGB){ paper->rgba[0], paper->rgba[1], paper->rgba[2], 1 });
  gimp_gradient_get_uniform_samples (name, (gint) samples->len, FALSE, &n, &rgba);
  gimp_context_pop ();

  for (gint i = 0; i < n; i++)
    g_array_index (samples, TesseraColor, i / 4).rgba[i % 4] = rgba[i];
  return n > 0;
}

const TesseraResources tessera_gimp_resources = { append_palette, sample_gradient };

/* The formats of 2.10 all claim to be sRGB, whatever the image's profile. */
TesseraEncoding
tessera_drawable_get_encoding (TesseraHandle drawable, gboolean as_stored)
{
  TesseraEncoding encoding = tessera_encoding_of (gimp_drawable_get_format (drawable), as_stored);
  g_autoptr (GObject) profile
      = (GObject *) gimp_image_get_color_profile (gimp_item_get_image (drawable));
  const Babl *space = NULL;

  if (profile && gimp_item_is_layer (drawable))
    space = gimp_color_profile_get_space (GIMP_COLOR_PROFILE (profile),
                                          GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, NULL);
  if (space)
    {
      encoding.space   = space;
      encoding.palette = NULL; /* its colours are never converted */
      if (encoding.seen != encoding.stored)
        encoding.seen = TESSERA_CURVE_SRGB;
    }
  return encoding;
}

guint
tessera_drawable_count_live_filters (TesseraHandle drawable, gboolean visible)
{
  return 0;
}

void
tessera_drawable_merge_live_filters (TesseraHandle drawable)
{
  g_return_if_reached ();
}

TesseraHandle
tessera_drawable_copy_filtered (TesseraHandle drawable)
{
  g_return_val_if_reached (TESSERA_NONE);
}

TesseraHandle
tessera_channel_new (TesseraHandle image)
{
  return gimp_channel_new (image, "Tessera", gimp_image_width (image), gimp_image_height (image),
                           50, &(GimpRGB){ 0, 0, 0, 1 });
}

void
tessera_image_select_and_drop (TesseraHandle image, TesseraHandle channel)
{
  gint32 layer  = gimp_image_get_active_layer (image);
  gint32 active = gimp_image_get_active_channel (image);

  gimp_context_push ();
  gimp_context_set_defaults ();
  gimp_image_insert_channel (image, channel, TESSERA_NONE, 0);
  gimp_image_select_item (image, GIMP_CHANNEL_OP_REPLACE, channel);
  gimp_image_remove_channel (image, channel);
  gimp_context_pop ();
  if (active != TESSERA_NONE)
    gimp_image_set_active_channel (image, active);
  else if (layer != TESSERA_NONE)
    gimp_image_set_active_layer (image, layer);
}

gchar *
tessera_image_get_source_name (TesseraHandle image)
{
  g_autofree gchar *uri  = gimp_image_get_uri (image);
  g_autoptr (GFile) file = uri ? g_file_new_for_uri (uri) : NULL;

  return file ? g_file_get_parse_name (file) : gimp_image_get_name (image);
}

gboolean
tessera_image_is_in_millimeters (TesseraHandle image)
{
  return gimp_image_get_unit (image) == GIMP_UNIT_MM;
}

TesseraHandle
tessera_layer_group_new (TesseraHandle image)
{
  return gimp_layer_group_new (image);
}

TesseraHandle
tessera_text_layer_new (TesseraHandle image, const gchar *text, gdouble pixels)
{
  gint              n     = 0;
  g_auto (GStrv)    fonts = gimp_fonts_get_list ("", &n);
  g_autofree gchar *font  = gimp_context_get_font ();

  return n > 0 && font ? gimp_text_layer_new (image, text, font, pixels, GIMP_UNIT_PIXEL)
                       : TESSERA_NONE;
}

void
tessera_set_foreground (const TesseraColor *color)
{
  gimp_context_set_foreground (&(GimpRGB){ color->rgba[0], color->rgba[1], color->rgba[2], 1 });
}

void
tessera_image_activate (TesseraHandle image, TesseraHandle drawable)
{
  (gimp_item_is_layer (drawable) ? gimp_image_set_active_layer
                                 : gimp_image_set_active_channel) (image, drawable);
}

GArray *
tessera_image_list_paths (TesseraHandle image)
{
  gint             n     = 0;
  g_autofree gint *paths = gimp_image_get_vectors (image, &n);

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (TesseraHandle)), paths, n);
}

TesseraHandle
tessera_image_get_active_path (TesseraHandle image)
{
  return gimp_image_get_active_vectors (image);
}

void
tessera_image_set_active_path (TesseraHandle image, TesseraHandle path)
{
  if (path != TESSERA_NONE)
    gimp_image_set_active_vectors (image, path);
}

/* A plug-in cannot apply a GEGL operation in GIMP 2.10. */
TesseraHandle
tessera_output_filter_in_gimp (const TesseraOutput *self)
{
  return TESSERA_NONE;
}

GArray *
tessera_image_list_layers (TesseraHandle image, TesseraHandle group)
{
  gint             n      = 0;
  g_autofree gint *layers = group != TESSERA_NONE ? gimp_item_get_children (group, &n)
                                                  : gimp_image_get_layers (image, &n);

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (TesseraHandle)), layers, n);
}

gboolean
tessera_layer_is_generated (TesseraHandle layer)
{
  return FALSE;
}

GBytes *
tessera_drawable_get_thumbnail (TesseraHandle drawable, gint side, gint size[3])
{
  guchar *data;

  size[0] = size[1] = side;
  data              = gimp_drawable_get_thumbnail_data (drawable, &size[0], &size[1], &size[2]);
  return g_bytes_new_take (data, data ? (gsize) size[0] * size[1] * size[2] : 0);
}

/* In GIMP 2.10, the loaders apply a file's Exif rotation themselves. */
TesseraHandle
tessera_image_load (GFile *file, GError **error)
{
  g_autofree gchar *path  = g_file_get_path (file);
  gint32            image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, path, path);

  if (image == TESSERA_NONE)
    tessera_fail (error, _ ("GIMP cannot read it as a picture (%s)."), gimp_get_pdb_error ());
  return image;
}
