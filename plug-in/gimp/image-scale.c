#include "gimp/image-scale.h"

#include "files/calibration.h"
#include "files/ome.h"
#include "files/picture-file.h"
#include "gimp/parasites.h"
#include "gimp/stored-scale.h"

/* `count` is in elements of that size. */
static gpointer
read_parasite (TesseraHandle image, const gchar *name, gsize size, guint32 *count)
{
  gpointer data = tessera_parasite_take (gimp_image_get_parasite (image, name), count);

  *count /= size;
  return data;
}

static gboolean
calibrate_by_geotiff (TesseraHandle image, TesseraScale *scale)
{
  TesseraGeoTags      tags;
  g_autofree guint16 *keys
      = read_parasite (image, "Gimp_GeoTIFF_KeyDirectory", sizeof *keys, &tags.n_keys);
  g_autofree gdouble *doubles
      = read_parasite (image, "Gimp_GeoTIFF_DoubleParams", sizeof *doubles, &tags.n_doubles);
  g_autofree gdouble *sides
      = read_parasite (image, "Gimp_GeoTIFF_ModelPixelScale", sizeof *sides, &tags.n_pixel_scale);
  g_autofree gdouble *matrix = read_parasite (image, "Gimp_GeoTIFF_ModelTransformation",
                                              sizeof *matrix, &tags.n_transformation);

  tags.keys           = keys;
  tags.doubles        = doubles;
  tags.pixel_scale    = sides;
  tags.transformation = matrix;
  return tessera_calibrate_by_geotiff (&tags, scale);
}

static void
doubt_size (TesseraScale *scale)
{
  scale->doubt = g_intern_string (_ (
      "The image no longer has the size of its file, whose calibration holds only if it has not been scaled."));
}

/* GIMP keeps a TIFF's description as the comment, and its resolution as if it were in inches. */
static gboolean
calibrate_by_comment (TesseraHandle image, const TesseraResolution *in_inches, TesseraScale *scale)
{
  guint32                length;
  g_autofree gchar      *comment = read_parasite (image, "gimp-comment", 1, &length);
  g_autoptr (TesseraOme) ome     = comment ? tessera_ome_parse (comment) : NULL;
  TesseraScale           sized;
  /* GIMP shows an image in millimetres if its file's resolution was per centimetre. */
  TesseraResolution stated
      = tessera_image_is_in_millimeters (image)
            ? (TesseraResolution){ in_inches->x / in_inches->cm, in_inches->y / in_inches->cm, 1 }
            : *in_inches;

  if (! ome || ! tessera_calibrate_by_ome (ome, 0, 0, 0, scale))
    return comment && tessera_calibrate_by_imagej (comment, &stated, scale);
  tessera_calibrate_by_ome (ome, 0, gimp_image_get_width (image), gimp_image_get_height (image),
                            &sized);
  if (scale->origin != sized.origin)
    doubt_size (scale);
  return TRUE;
}

/* The file, if it is still there, has the numbers that GIMP may have cut to its
 * range, and the size that they are for.
 */
static void
compare_with_file (TesseraHandle image, TesseraScale *scale)
{
  g_autofree gchar        *name     = tessera_image_get_source_name (image);
  g_auto (TesseraContents) contents = { 0 };
  const TesseraPage       *page;

  if (! g_path_is_absolute (name) || ! tessera_contents_read (&contents, name, NULL))
    return;
  page = &g_array_index (contents.pages, TesseraPage, 0);
  if (page->scale.origin != TESSERA_SCALE_FILE)
    return;
  *scale = page->scale;
  if (page->width != (guint64) gimp_image_get_width (image)
      || page->height != (guint64) gimp_image_get_height (image))
    doubt_size (scale);
}

TesseraScale
tessera_image_get_scale (TesseraHandle image)
{
  TesseraResolution resolution = { .cm = TESSERA_CM_PER_INCH };
  TesseraScale      scale;

  if (tessera_image_read_stored_scale (image, &scale))
    return scale;
  gimp_image_get_resolution (image, &resolution.x, &resolution.y);
  if (! calibrate_by_geotiff (image, &scale) && ! calibrate_by_comment (image, &resolution, &scale))
    return tessera_scale_from_resolution (&resolution);
  compare_with_file (image, &scale);
  return scale;
}

void
tessera_image_carry_scale (TesseraHandle image, const TesseraScale *scale, const TesseraRect *area)
{
  TesseraScale resized = *scale;

  resized.x = scale->x * gimp_image_get_width (image) / area->width;
  resized.y = scale->y * gimp_image_get_height (image) / area->height;
  if (scale->origin == TESSERA_SCALE_FILE || scale->origin == TESSERA_SCALE_IMAGE || scale->is_lost)
    tessera_image_store_scale (image, &resized);
}
