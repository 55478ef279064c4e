/* Has GIMP open a file for a batch, and takes its pixels. */
#include "base/paths.h"
#include "gimp/image-scale.h"
#include "gimp/layers.h"
#include "gimp/measurement.h"
#include "gimp/origin.h"
#include "gimp/procedures.h"
#include "gimp/tiles.h"
#include "job/edits.h"

/* GIMP opens each page or frame of these as a layer, the first one lowest. */
#define PAGED " gif webp heic heif avif jxl fit fits pdf "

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

/* A batch measures what the image shows, so the corrections must have been made on just that. */
static TesseraFileEdits
read_edits (TesseraHandle image, const TesseraFilter *filter)
{
  g_auto (TesseraMeasurement) stored = { 0 };
  const TesseraCommon        *common;
  GeglRectangle               bounds;

  tessera_measurement_find (&stored, image, TESSERA_NONE, filter);
  common = stored.settings;
  if (stored.problem || ! common || ! tessera_settings_have_edits (stored.settings))
    return (TesseraFileEdits){ NULL, g_strdup (stored.problem) };
  if (! common->merged && ! tessera_image_shows_only (image, stored.source))
    return (TesseraFileEdits){
      NULL,
      g_strdup (
          _ ("The image's corrections were made on one layer, but other layers are visible too."))
    };
  bounds = common->merged ? (GeglRectangle){ 0 } : tessera_drawable_get_bounds (stored.source);
  tessera_settings_move_edits (stored.settings, (TesseraPoint){ 1, 1 },
                               (TesseraPoint){ bounds.x, bounds.y });
  return (TesseraFileEdits){ tessera_settings_to_options (stored.settings) };
}

static gboolean
read_image (TesseraHandle  image,
            const gchar   *path,
            gboolean       as_stored,
            TesseraRaster *picture,
            GError       **error)
{
  g_autoptr (GArray) layers   = tessera_image_list_layers (image, TESSERA_NONE);
  guint              n_layers = layers->len;
  TesseraHandle      layer
      = n_layers ? g_array_index (layers, TesseraHandle, n_layers - 1) : TESSERA_NONE;
  gboolean paged = tessera_has_extension (path, PAGED);

  if (! tessera_raster_check_size (gimp_image_get_width (image), gimp_image_get_height (image),
                                   error))
    return FALSE;
  if (layer == TESSERA_NONE)
    return tessera_fail (error, _ ("The image has no layers."));

  picture->scale      = tessera_image_get_scale (image, layer);
  picture->resolution = tessera_image_get_stated_resolution (image, path);
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    if (tessera_schema_find (&(*filter)->schema, TESSERA_EDITS) && ! picture->edits.options
        && ! picture->edits.problem)
      picture->edits = read_edits (image, *filter);
  if (n_layers > 1 && paged)
    tessera_notices_add (&picture->notices, DOUBT,
                         N_ ("Only the first of its %u pages or frames was used."), n_layers);
  else if (n_layers > 1 || tessera_has_extension (path, TESSERA_LAYERED_FORMATS))
    {
      /* The layer is put in the image, so that deleting the image deletes it too. */
      layer = tessera_layer_new_without_results (image);
      gimp_image_insert_layer (image, layer, TESSERA_NONE, 0);
    }
  if (! read_layer (layer, as_stored, picture, error))
    return FALSE;
  if (tessera_image_get_lookup (image) != TESSERA_LOOKUP_NONE)
    picture->encoding.numbers = TESSERA_NUMBERS_RESCALED;
  return TRUE;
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
