#include "gimp/image-scale.h"

#include <math.h>

#include "base/paths.h"
#include "files/pictures/calibration.h"
#include "files/pictures/ome.h"
#include "gimp/origin.h"
#include "gimp/parasites.h"
#include "gimp/stored-scale.h"

/* It holds the size and the resolution that an image without a file had before it was changed. */
#define AS_LOADED_PARASITE "tessera-as-loaded"
/* GIMP gives a file that states no resolution this one, or that of a new image. */
#define FALLBACK_PPI 72
#define LEAST_PRINT_PPI 50
#define MOST_PRINT_PPI 5000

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
  g_autofree gchar   *texts  = read_parasite (image, "Gimp_GeoTIFF_Asciiparams", 1, &tags.n_texts);

  tags.texts          = texts;
  tags.keys           = keys;
  tags.doubles        = doubles;
  tags.pixel_scale    = sides;
  tags.transformation = matrix;
  return tessera_calibrate_by_geotiff (&tags, scale);
}

static TesseraResolution
get_resolution (TesseraHandle image)
{
  TesseraResolution resolution = { .cm = TESSERA_CM_PER_INCH };

  gimp_image_get_resolution (image, &resolution.x, &resolution.y);
  return resolution;
}

/* GIMP gives it to a picture whose file states no resolution, or two different ones. */
static gboolean
has_usual_resolution (TesseraHandle image)
{
  TesseraHandle     blank = gimp_image_new (1, 1, GIMP_RGB);
  gdouble           usual = get_resolution (blank).x;
  TesseraResolution own   = get_resolution (image);

  gimp_image_delete (blank);
  return own.x == own.y && (own.x == usual || own.x == FALLBACK_PPI);
}

/* GIMP keeps a TIFF's resolution as if it were in inches. */
static gboolean
calibrate_by_imagej (TesseraHandle image, const gchar *comment, TesseraScale *scale)
{
  TesseraResolution stated  = get_resolution (image);
  gboolean          was_cut = MIN (stated.x, stated.y) <= GIMP_MIN_RESOLUTION
                     || MAX (stated.x, stated.y) >= GIMP_MAX_RESOLUTION;

  /* GIMP shows an image in millimetres if its file's resolution was per centimetre. */
  if (tessera_image_is_in_millimeters (image))
    stated = (TesseraResolution){ stated.x / stated.cm, stated.y / stated.cm, 1 };
  if (! tessera_is_imagej_description (comment)
      || ! tessera_calibrate_by_imagej (comment, &stated, gimp_image_get_width (image),
                                        gimp_image_get_height (image), scale))
    return FALSE;
  if (was_cut || has_usual_resolution (image))
    *scale = (TesseraScale){ TESSERA_SCALE_NONE };
  return TRUE;
}

static TesseraScale
refuse_unchecked (void)
{
  return tessera_scale_refused (N_ (
      "The image has a calibration, but it is not used. The image may have been scaled, and its original file is not there to check that."));
}

/* GIMP 3.0 gives a script an image that counts as changed from the start, so only its tags can
 * tell. ImageJ's calibration is in the resolution, and one that a script has set for printing is a
 * whole number.
 */
static gboolean
seems_unchanged (TesseraHandle image, const TesseraOrigin *origin)
{
  gdouble ppi = get_resolution (image).x;

  return tessera_origin_count_pixels (origin)
             == (gdouble) gimp_image_get_width (image) * gimp_image_get_height (image)
         && ! (tessera_is_imagej_description (origin->comment) && ppi >= LEAST_PRINT_PPI
               && ppi <= MOST_PRINT_PPI && ppi == round (ppi));
}

/* Whether an image without a file has the size and the resolution that it was loaded with, from a
 * TIFF file that no picture editor had saved.
 */
static gboolean
is_as_loaded (TesseraHandle image, const TesseraOrigin *origin)
{
  TesseraResolution resolution = get_resolution (image);
  g_autofree gchar *then       = tessera_image_get_text (image, AS_LOADED_PARASITE);
  g_autofree gchar *now
      = g_strdup_printf ("%d %d %a %a", gimp_image_get_width (image), gimp_image_get_height (image),
                         resolution.x, resolution.y);

  if (origin->path
      || ! tessera_origin_has_tag (origin, "StripOffsets|TileOffsets|RowsPerStrip|TileWidth", "")
      || tessera_origin_has_tag (origin, "PageName|DocumentName|PageNumber", "")
      || tessera_origin_has_tag (origin, "Software", ".*(GIMP|Photoshop|Magick)"))
    return FALSE;
  if (then || (gimp_image_is_dirty (image) && ! seems_unchanged (image, origin)))
    return g_strcmp0 (then, now) == 0;
  tessera_image_set_text (image, AS_LOADED_PARASITE, 0, now);
  return TRUE;
}

/* From what GIMP has kept.  Only OME says which size its calibration is for. */
static TesseraScale
calibrate_without_file (TesseraHandle image, const TesseraOrigin *origin)
{
  g_autoptr (TesseraOme) ome   = tessera_ome_parse (origin->comment, "");
  TesseraScale           scale = { TESSERA_SCALE_NONE };

  if (ome && ! tessera_ome_is_broken (ome)
      && tessera_calibrate_by_ome (ome, TESSERA_ANY_DIRECTORY, gimp_image_get_width (image),
                                   gimp_image_get_height (image), &scale))
    return scale;
  if (! calibrate_by_geotiff (image, &scale)
      && ! calibrate_by_imagej (image, origin->comment, &scale))
    return scale;
  return scale.reason.shown || (scale.origin != TESSERA_SCALE_NONE && is_as_loaded (image, origin))
             ? scale
             : refuse_unchecked ();
}

/* GIMP does not say which page a layer was, so all that have the image's size must agree. */
static TesseraScale
calibrate_by_file (TesseraHandle image, const GArray *pages)
{
  guint64      width = gimp_image_get_width (image), height = gimp_image_get_height (image);
  TesseraScale found = g_array_index (pages, TesseraPage, 0).scale;
  gboolean     any   = FALSE;

  for (guint i = 0; i < pages->len; i++)
    {
      const TesseraPage *page    = &g_array_index (pages, TesseraPage, i);
      gboolean           upright = page->width == width && page->height == height;
      TesseraScale       scale   = upright ? page->scale : tessera_scale_transpose (page->scale);

      if (! upright && (page->width != height || page->height != width))
        continue;
      if (any && (scale.x != found.x || scale.y != found.y))
        return tessera_scale_refused (N_ (
            "The file's pages have different calibrations, and GIMP does not say which page this image is."));
      found = scale;
      any   = TRUE;
    }
  return any || found.origin == TESSERA_SCALE_NONE ? found : tessera_scale_of_another_size ();
}

TesseraScale
tessera_image_get_scale (TesseraHandle image, TesseraHandle layer)
{
  g_auto (TesseraOrigin) origin = { 0 };
  TesseraScale           scale;

  if (tessera_image_read_stored_scale (image, layer, &scale))
    return scale;
  tessera_origin_init (&origin, image);
  scale = origin.contents.pages && origin.contents.type == TESSERA_FILE_TIFF
              ? calibrate_by_file (image, origin.contents.pages)
              : calibrate_without_file (image, &origin);
  if (scale.origin != TESSERA_SCALE_NONE && layer != TESSERA_NONE
      && (gimp_drawable_get_width (layer) != gimp_image_get_width (image)
          || gimp_drawable_get_height (layer) != gimp_image_get_height (image)
          || tessera_layer_was_scaled (layer, TESSERA_STAMP_OF_FILE, 1)))
    return tessera_scale_of_another_size ();
  return scale;
}

TesseraScale
tessera_image_get_file_scale (TesseraHandle image)
{
  g_auto (TesseraOrigin) origin = { 0 };

  tessera_origin_init (&origin, image);
  return tessera_origin_get_page (&origin) ? tessera_origin_get_page (&origin)->scale
                                           : (TesseraScale){ TESSERA_SCALE_NONE };
}

/* An XCF file, and one that can no longer be read, is assumed to state a resolution. */
static gboolean
states_resolution (const gchar *path)
{
  g_auto (TesseraContents) contents = { 0 };
  g_auto (TesseraRaster)   picture  = { 0 };
  const TesseraPage       *page;

  if (! g_path_is_absolute (path) || tessera_has_extension (path, TESSERA_LAYERED_FORMATS)
      || ! tessera_contents_read (&contents, path, NULL))
    return TRUE;
  page = &g_array_index (contents.pages, TesseraPage, 0);
  if (contents.type != TESSERA_FILE_PNG && contents.type != TESSERA_FILE_JPEG)
    return page->resolution.origin != TESSERA_SCALE_NONE;
  return tessera_picture_read (path, contents.type, page, &(TesseraReadOptions){ 0 }, &picture,
                               NULL)
         && picture.resolution.origin != TESSERA_SCALE_NONE;
}

TesseraScale
tessera_image_get_stated_resolution (TesseraHandle image, const gchar *path)
{
  TesseraResolution resolution = get_resolution (image);
  g_autofree gchar *name       = path ? g_strdup (path) : tessera_image_get_source_name (image);
  g_autofree gchar *comment    = tessera_image_get_text (image, "gimp-comment");

  /* ImageJ's number is in its own unit, which GIMP takes for inches. */
  if ((comment && tessera_is_imagej_description (comment) && tessera_imagej_has_unit (comment))
      || (has_usual_resolution (image) && ! states_resolution (name)))
    return (TesseraScale){ TESSERA_SCALE_NONE };
  return tessera_scale_from_resolution (&resolution);
}

void
tessera_image_carry_scale (TesseraHandle image, const TesseraScale *scale, const TesseraRect *area)
{
  TesseraScale resized = *scale;

  resized.x = scale->x * gimp_image_get_width (image) / area->width;
  resized.y = scale->y * gimp_image_get_height (image) / area->height;
  if (scale->origin != TESSERA_SCALE_NONE || scale->is_lost)
    tessera_image_store_scale (image, &resized);
}
