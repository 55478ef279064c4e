#include "gimp/batch/load.h"

#include "files/paths.h"
#include "gimp/batch/version.h"
#include "gimp/image-scale.h"
#include "gimp/tiles.h"

/* GIMP opens each page or frame of these as a layer, the first one lowest. */
#define PAGED " gif webp heic heif avif jxl fit fits pdf "
/* In these formats, even a single layer may be masked, moved or filtered. */
#define LAYERED " xcf psd psb ora gz bz2 xz "

/* The profile of the values as they are read, which for a linear image are not
 * the stored ones.
 */
static GBytes *
profile_of (TesseraHandle image, const TesseraEncoding *encoding)
{
  g_autoptr (GObject) profile = (GObject *) gimp_image_get_color_profile (image);
  const guint8       *icc;
  gsize               size;

  if (encoding->seen == TESSERA_CURVE_LINEAR && ! profile)
    profile = (GObject *) gimp_image_get_effective_color_profile (image);
  else if (encoding->seen == TESSERA_CURVE_SRGB && profile)
    {
      g_autoptr (GObject) own = g_steal_pointer (&profile);

      profile = (GObject *) gimp_color_profile_new_srgb_trc_from_color_profile (
          GIMP_COLOR_PROFILE (own));
    }
  if (! profile)
    return NULL;
  icc = gimp_color_profile_get_icc_profile (GIMP_COLOR_PROFILE (profile), &size);
  return g_bytes_new (icc, size);
}

static gboolean
read_layer (TesseraHandle layer, gboolean as_stored, TesseraRaster *picture, GError **error)
{
  TesseraHandle         image   = gimp_item_get_image (layer);
  TesseraTiles          tiles   = { 0 };
  const TesseraSurface *surface = &tiles.surface;
  gboolean              success;

  tessera_tiles_init (&tiles, layer, as_stored, 0, 0);
  success = tessera_raster_allocate (picture, surface->bounds.width, surface->bounds.height,
                                     surface->format, error);
  if (success)
    {
      surface->read (surface, &surface->bounds, picture->plane->pixels, picture->plane->stride);
      picture->encoding = tessera_drawable_get_encoding (layer, as_stored);
      picture->profile  = profile_of (image, &picture->encoding);
      /* The profile says the same, and can be sent to the command. */
      picture->encoding.space = picture->encoding.palette = NULL;
      picture->encoding.profile                           = picture->profile;
    }
  tessera_tiles_clear (&tiles);
  return success;
}

/* GIMP gives a file that states no resolution that of a new image, or 72 ppi.
 * So those count only in the formats that always state one.
 */
static TesseraScale
find_scale (TesseraHandle image, const gchar *path)
{
  TesseraScale  scale = tessera_image_get_scale (image);
  TesseraHandle blank = gimp_image_new (1, 1, GIMP_RGB);
  gdouble       own, usual, unused;

  gimp_image_get_resolution (image, &own, &unused);
  gimp_image_get_resolution (blank, &usual, &unused);
  gimp_image_delete (blank);
  if (scale.origin == TESSERA_SCALE_RESOLUTION && (own == usual || own == 72)
      && ! tessera_has_extension (path, LAYERED))
    return (TesseraScale){ TESSERA_SCALE_NONE };
  return scale;
}

static gboolean
read_image (TesseraHandle  image,
            const gchar   *path,
            gboolean       as_stored,
            TesseraRaster *picture,
            GError       **error)
{
  gint          n_layers;
  TesseraHandle layer = tessera_image_get_bottom_layer (image, &n_layers);
  gboolean      paged = tessera_has_extension (path, PAGED);

  if (! tessera_raster_check_size (gimp_image_get_width (image), gimp_image_get_height (image),
                                   error))
    return FALSE;
  if (layer == TESSERA_NONE)
    return tessera_fail (error, TESSERA_ERROR_FAILED, _ ("The image has no layers."));

  if (n_layers > 1 && paged)
    tessera_notices_add (&picture->notices,
                         _ ("Only the first of its %u pages or frames was used."),
                         (guint) n_layers);
  else if (n_layers > 1 || tessera_has_extension (path, LAYERED))
    {
      /* The layer is put in the image, so that deleting the image deletes it too. */
      layer = gimp_layer_new_from_visible (image, image, "visible");
      gimp_image_insert_layer (image, layer, TESSERA_NONE, 0);
    }
  picture->scale = find_scale (image, path);
  return read_layer (layer, as_stored, picture, error);
}

static gboolean
load (const gchar *path, gboolean as_stored, TesseraRaster *picture, GError **error)
{
  g_autoptr (GFile) file  = g_file_new_for_path (path);
  TesseraHandle     image = tessera_image_load (file, error);
  gboolean          success;

  if (image == TESSERA_NONE)
    return FALSE;
  gimp_image_undo_disable (image);
  success = read_image (image, path, as_stored, picture, error);
  gimp_image_delete (image);
  return success;
}

TesseraLoader
tessera_gimp_loader (void)
{
  tessera_tiles_start_gegl ();
  return (TesseraLoader){ &tessera_gimp_resources, load, GIMP_MAJOR_VERSION >= 3 };
}
