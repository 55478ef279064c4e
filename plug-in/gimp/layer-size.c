/* Notices that one layer has been scaled since a scale was stored, which the image's own size does
 * not show.  Each layer keeps its size at that time, and a small picture of itself.
 */
#include "gimp/stored-scale.h"

#include <math.h>

#include "gimp/layers.h"
#include "gimp/parasites.h"

/* It has three lines: the stamp, the layer's pixels or 0 if the scale is not its own, and a grey
 * thumbnail in Base64.  That is square, so that it shows the same however the layer is stretched.
 */
#define PARASITE "tessera-layer-size"
#define THUMBNAIL_SIDE 15
#define FINE_SIDE 240
/* Before 2.0.0 it was GIMP's own thumbnail, with all channels and with this longer side. */
#define EARLIER_SIDE 16
/* A crop of less than this share would leave the thumbnail as it is. */
#define SLIGHT_CROP 0.05
/* Two thumbnails show the same if they differ by less than this part of their contrast. */
#define LARGEST_DIFFERENCE 0.2

static gdouble
count_pixels (const GeglRectangle *bounds)
{
  return (gdouble) bounds->width * bounds->height;
}

/* Averages the colours of a small picture over a grid.  `size` is its width, height and channels.
 */
static guint8 *
reduce (const guint8 *samples, const gint size[3], gint across, gint down)
{
  guint8 *grays = g_malloc0 ((gsize) across * down);

  for (gint i = 0; samples && i < across * down; i++)
    {
      gint left   = i % across * size[0] / across,
           right  = MAX ((i % across + 1) * size[0] / across, left + 1);
      gint top    = i / across * size[1] / down,
           bottom = MAX ((i / across + 1) * size[1] / down, top + 1);
      gint colors = size[2] < 3 ? 1 : 3, sum = 0;

      for (gint y = top; y < bottom; y++)
        for (gint x = left; x < right; x++)
          for (gint c = 0; c < colors; c++)
            sum += samples[(y * size[0] + x) * size[2] + c];
      grays[i] = sum / ((right - left) * (bottom - top) * colors);
    }
  return grays;
}

static void
note (TesseraHandle layer, const gchar *stamp, gdouble pixels, const gchar *thumbnail)
{
  g_autofree gchar *text = g_strdup_printf ("%s\n%.0f\n%s", stamp, pixels, thumbnail);

  tessera_item_set_text (layer, PARASITE, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE, text);
}

void
tessera_layers_note_sizes (TesseraHandle image, const gchar *stamp)
{
  g_autoptr (GArray) layers = tessera_image_list_leaves (image);

  for (guint i = 0; i < layers->len; i++)
    {
      TesseraHandle      layer  = g_array_index (layers, TesseraHandle, i);
      GeglRectangle      bounds = tessera_drawable_get_bounds (layer);
      gint               size[3];
      g_autoptr (GBytes) fine = tessera_drawable_get_thumbnail (layer, FINE_SIDE, size);
      g_autofree guint8 *grays
          = reduce (g_bytes_get_data (fine, NULL), size, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
      g_autofree gchar *encoded = g_base64_encode (grays, (gsize) THUMBNAIL_SIDE * THUMBNAIL_SIDE);

      note (layer, stamp, count_pixels (&bounds), encoded);
    }
}

void
tessera_layer_note_other_scale (TesseraHandle layer, const gchar *stamp)
{
  note (layer, stamp, 0, "");
}

/* An earlier thumbnail has the layer's channels and proportions, which `size` gives. */
static void
find_earlier_size (gsize length, const gint size[3], gint earlier[3])
{
  gboolean is_upright = size[0] < size[1];

  earlier[2]            = size[2];
  earlier[is_upright]   = EARLIER_SIDE;
  earlier[! is_upright] = (gint) MIN (length / EARLIER_SIDE / size[2], EARLIER_SIDE);
}

static gboolean
shows_the_same (TesseraHandle layer, const gchar *encoded)
{
  gint               size[3], old[3] = { THUMBNAIL_SIDE, THUMBNAIL_SIDE, 1 };
  g_autoptr (GBytes) fine = tessera_drawable_get_thumbnail (layer, FINE_SIDE, size);
  gsize              length;
  g_autofree guint8 *stored = g_base64_decode (encoded, &length), *then = NULL, *now = NULL;
  gdouble            mean = 0, contrast = 0, difference = 0;

  if (length % EARLIER_SIDE == 0 && g_bytes_get_size (fine) > 0)
    find_earlier_size (length, size, old);
  if (length == 0 || length != (gsize) old[0] * old[1] * old[2])
    return FALSE;
  then = reduce (stored, old, old[0], old[1]);
  now  = reduce (g_bytes_get_data (fine, NULL), size, old[0], old[1]);
  for (gint i = 0; i < old[0] * old[1]; i++)
    mean += then[i];
  mean /= old[0] * old[1];
  for (gint i = 0; i < old[0] * old[1]; i++)
    {
      contrast += fabs (then[i] - mean);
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
  if (g_str_equal (lines[1], "0"))
    return TRUE;
  change = fabs (g_ascii_strtod (lines[1], NULL) * growth - count_pixels (&bounds));
  /* Scaling the image rounds each side of a layer. */
  if (change <= bounds.width + bounds.height)
    return FALSE;
  /* Cropping the image makes a layer the size of the canvas, and changes what it shows. */
  return ! gegl_rectangle_equal (&bounds, &canvas)
         || (change > SLIGHT_CROP * count_pixels (&bounds) && shows_the_same (layer, lines[2]));
}
