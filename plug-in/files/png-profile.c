#include "files/png-profile.h"

#include <lcms2.h>

/* The header is left out of comparisons, since it holds the time at which a profile was made. */
#define ICC_HEADER_BYTES 128

/* GIMP makes a profile of gAMA and cHRM with Little CMS.  The same way gives
 * the same rounding, and so the same counts.
 */
static GBytes *
make_profile (png_structp png, png_infop info, gboolean gray)
{
  static const cmsFloat64Number srgb[] = { 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045 };
  cmsCIExyY                     white  = { 0.3127, 0.3290, 1 };
  cmsCIExyYTRIPLE               rgb    = { { 0.64, 0.33, 1 }, { 0.3, 0.6, 1 }, { 0.15, 0.06, 1 } };
  cmsUInt32Number               size   = 0;
  gdouble                       gamma;
  cmsToneCurve                 *curve;
  cmsHPROFILE                   profile;
  gpointer                      bytes;

  curve = png_get_gAMA (png, info, &gamma) ? cmsBuildGamma (NULL, 1 / gamma)
                                           : cmsBuildParametricToneCurve (NULL, 4, srgb);
  png_get_cHRM (png, info, &white.x, &white.y, &rgb.Red.x, &rgb.Red.y, &rgb.Green.x, &rgb.Green.y,
                &rgb.Blue.x, &rgb.Blue.y);
  profile = gray ? cmsCreateGrayProfile (&white, curve)
                 : cmsCreateRGBProfile (&white, &rgb, (cmsToneCurve *[]){ curve, curve, curve });
  cmsFreeToneCurve (curve);
  if (! profile)
    return NULL;
  cmsSaveProfileToMem (profile, NULL, &size);
  bytes = g_malloc (size);
  cmsSaveProfileToMem (profile, bytes, &size);
  cmsCloseProfile (profile);
  return g_bytes_new_take (bytes, size);
}

/* babl keeps a copy of every profile that it is shown, so it sees each once. */
static const Babl *
space_of (GBytes *profile)
{
  static GHashTable *spaces;
  gsize              size;
  const gchar       *icc     = g_bytes_get_data (profile, &size);
  const gchar       *problem = NULL;
  g_autoptr (GBytes) body    = NULL;
  const Babl        *space;

  if (size <= ICC_HEADER_BYTES)
    return NULL;
  body = g_bytes_new_from_bytes (profile, ICC_HEADER_BYTES, size - ICC_HEADER_BYTES);
  if (! spaces)
    spaces = g_hash_table_new (g_bytes_hash, g_bytes_equal);
  if (! g_hash_table_lookup_extended (spaces, body, NULL, (gpointer *) &space))
    {
      space
          = babl_space_from_icc (icc, (gint) size, BABL_ICC_INTENT_RELATIVE_COLORIMETRIC, &problem);
      g_hash_table_insert (spaces, g_bytes_ref (body), (gpointer) space);
    }
  return space;
}

GBytes *
tessera_png_read_profile (png_structp png, png_infop info)
{
  png_charp   name;
  png_bytep   icc;
  png_uint_32 size;
  gint        compression;

  if (png_get_iCCP (png, info, &name, &compression, &icc, &size))
    return g_bytes_new (icc, size);
  if (png_get_valid (png, info, PNG_INFO_sRGB)
      || ! png_get_valid (png, info, PNG_INFO_gAMA | PNG_INFO_cHRM))
    return NULL;
  return make_profile (png, info, png_get_channels (png, info) <= 2);
}

TesseraEncoding
tessera_png_get_encoding (const TesseraRaster *picture)
{
  TesseraFormat format = picture->plane->surface.format;
  const Babl   *space  = picture->profile ? space_of (picture->profile) : NULL;

  return (TesseraEncoding){ space ? space : babl_space ("sRGB"), TESSERA_CURVE_PROFILE,
                            TESSERA_CURVE_PROFILE, format.depth == 8 ? "u8" : "u16",
                            format.channels <= 2 };
}
