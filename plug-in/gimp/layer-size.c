/* Notices that one layer has been scaled since a scale was stored, which the image's own size does
 * not show.  Each layer keeps its size at that time, and a small picture of itself.
 */
#include "gimp/stored-scale.h"

#include <math.h>

#include "gimp/layers.h"
#include "gimp/parasites.h"

/* It has three lines: the stamp, the layer's pixels, and its thumbnail in Base64. */
#define PARASITE "tessera-layer-size"
#define THUMBNAIL_SIDE 16
/* A crop of less than this share would leave the thumbnail as it is. */
#define SLIGHT_CROP 0.05
/* Two thumbnails show the same if they differ by less than this part of their contrast. */
#define LARGEST_DIFFERENCE 0.2

static gdouble
count_pixels (const GeglRectangle *bounds)
{
  return (gdouble) bounds->width * bounds->height;
}

void
tessera_layers_note_sizes (TesseraHandle image, const gchar *stamp)
{
  g_autoptr (GArray) layers = tessera_image_list_leaves (image);

  for (guint i = 0; i < layers->len; i++)
    {
      TesseraHandle      layer     = g_array_index (layers, TesseraHandle, i);
      GeglRectangle      bounds    = tessera_drawable_get_bounds (layer);
      g_autoptr (GBytes) thumbnail = tessera_drawable_get_thumbnail (layer, THUMBNAIL_SIDE);
      g_autofree gchar  *encoded
          = g_base64_encode (g_bytes_get_data (thumbnail, NULL), g_bytes_get_size (thumbnail));
      g_autofree gchar *text
          = g_strdup_printf ("%s\n%.0f\n%s", stamp, count_pixels (&bounds), encoded);

      tessera_item_set_text (layer, PARASITE, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE,
                             text);
    }
}

static gboolean
shows_the_same (TesseraHandle layer, const gchar *encoded)
{
  g_autoptr (GBytes) thumbnail = tessera_drawable_get_thumbnail (layer, THUMBNAIL_SIDE);
  gsize              n, n_then;
  const guint8      *now  = g_bytes_get_data (thumbnail, &n);
  g_autofree guint8 *then = g_base64_decode (encoded, &n_then);
  gsize   channels = gimp_drawable_has_alpha (layer) + (gimp_drawable_is_gray (layer) ? 1 : 3);
  gdouble means[4] = { 0 }, contrast = 0, difference = 0;

  if (n != n_then)
    return FALSE;
  for (gsize i = 0; i < n; i++)
    means[i % channels] += (gdouble) (then[i] * channels) / (gdouble) n;
  for (gsize i = 0; i < n; i++)
    {
      contrast += fabs (then[i] - means[i % channels]);
      difference += abs (then[i] - now[i]);
    }
  return difference < LARGEST_DIFFERENCE * contrast;
}

gboolean
tessera_layer_was_scaled (TesseraHandle layer, const gchar *stamp, gdouble growth)
{
  g_autofree gchar *text   = tessera_item_get_text (layer, PARASITE);
  g_auto (GStrv)    lines  = g_strsplit (text ? text : "", "\n", -1);
  TesseraHandle     image  = gimp_item_get_image (layer);
  GeglRectangle     bounds = tessera_drawable_get_bounds (layer);
  GeglRectangle     canvas = { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) };
  gdouble           change;

  if (g_strv_length (lines) != 3 || ! g_str_equal (lines[0], stamp))
    return FALSE;
  change = fabs (g_ascii_strtod (lines[1], NULL) * growth - count_pixels (&bounds));
  /* Scaling the image rounds each side of a layer. */
  if (change <= bounds.width + bounds.height)
    return FALSE;
  /* Cropping the image makes a layer the size of the canvas, and changes what it shows. */
  return ! gegl_rectangle_equal (&bounds, &canvas)
         || (change > SLIGHT_CROP * count_pixels (&bounds) && shows_the_same (layer, lines[2]));
}
