#include "files/pictures/profile.h"

#include <lcms2.h>
#include <math.h>
#include <string.h>

#define CURVE_STEPS 256

static cmsToneCurve *
curve_new (gdouble gamma)
{
  static const cmsFloat64Number srgb[] = { 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045 };

  return gamma > 0 ? cmsBuildGamma (NULL, gamma) : cmsBuildParametricToneCurve (NULL, 4, srgb);
}

static cmsHPROFILE
open_profile (GBytes *profile)
{
  return cmsOpenProfileFromMem (g_bytes_get_data (profile, NULL), g_bytes_get_size (profile));
}

/* Closes the profile, which may be NULL. */
static GBytes *
to_bytes (cmsHPROFILE profile)
{
  cmsUInt32Number size = 0;
  gpointer        bytes;

  if (! profile)
    return NULL;
  cmsSaveProfileToMem (profile, NULL, &size);
  bytes = g_malloc (size);
  cmsSaveProfileToMem (profile, bytes, &size);
  cmsCloseProfile (profile);
  return g_bytes_new_take (bytes, size);
}

/* GIMP makes its profiles in this way too, so the rounding and the counts are the same. */
GBytes *
tessera_profile_new (const TesseraChromaticities *points, gdouble gamma, gboolean gray)
{
  cmsCIExyY       white = { points->white[0], points->white[1], 1 };
  cmsCIExyYTRIPLE rgb   = { { points->red[0], points->red[1], 1 },
                            { points->green[0], points->green[1], 1 },
                            { points->blue[0], points->blue[1], 1 } };
  cmsToneCurve   *curve = curve_new (gamma);
  cmsHPROFILE     profile
      = gray ? cmsCreateGrayProfile (&white, curve)
             : cmsCreateRGBProfile (&white, &rgb, (cmsToneCurve *[]){ curve, curve, curve });

  cmsFreeToneCurve (curve);
  return to_bytes (profile);
}

GBytes *
tessera_profile_copy (gconstpointer icc, gsize size, gint colors)
{
  cmsHPROFILE profile = cmsOpenProfileFromMem (icc, size);
  /* One that cannot be opened is kept, so that the check can refuse its file. */
  gboolean fits = ! profile
                  || cmsGetColorSpace (profile)
                         == (colors == 1   ? cmsSigGrayData
                             : colors == 3 ? cmsSigRgbData
                                           : cmsSigCmykData);

  g_clear_pointer (&profile, cmsCloseProfile);
  return fits ? g_bytes_new (icc, size) : NULL;
}

static const cmsTagSignature curve_tags[]
    = { cmsSigGrayTRCTag, cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag };

static gboolean
is_sound_curve (const cmsToneCurve *curve)
{
  gfloat last = curve ? cmsEvalToneCurveFloat (curve, 0) : NAN, first = last;

  for (gint i = 1; curve && i <= CURVE_STEPS; i++)
    {
      gfloat next = cmsEvalToneCurveFloat (curve, (gfloat) i / CURVE_STEPS);

      /* A measured curve may dip a little. */
      if (! (next >= last - 0.01f) || (i == CURVE_STEPS / 2 && ! (next > 0.001f && next < 0.99f)))
        return FALSE;
      last = next;
    }
  return first >= 0 && first < 0.5f && last > 0.5f && last < 1.5f;
}

/* The primaries must span all colours, and add up to something like white. */
static gboolean
has_sound_primaries (cmsHPROFILE profile)
{
  const cmsCIEXYZ *r = cmsReadTag (profile, cmsSigRedColorantTag),
                  *g = cmsReadTag (profile, cmsSigGreenColorantTag),
                  *b = cmsReadTag (profile, cmsSigBlueColorantTag);

  return r && g && b
         && fabs (r->X * (g->Y * b->Z - g->Z * b->Y) - g->X * (r->Y * b->Z - r->Z * b->Y)
                  + b->X * (r->Y * g->Z - r->Z * g->Y))
                > 1e-3
         && fabs (r->X + g->X + b->X - 1) < 0.5 && fabs (r->Y + g->Y + b->Y - 1) < 0.5
         && fabs (r->Z + g->Z + b->Z - 1) < 0.75;
}

/* Whether all that babl reads of a profile is there, and makes sense. */
static gboolean
has_sound_curves_and_primaries (cmsHPROFILE profile, gboolean gray)
{
  for (gsize i = gray ? 0 : 1; i < (gray ? 1 : G_N_ELEMENTS (curve_tags)); i++)
    if (! is_sound_curve (cmsReadTag (profile, curve_tags[i])))
      return FALSE;
  return gray || has_sound_primaries (profile);
}

/* A parameter of a curve that is a formula, from the bytes of its tag. */
static gdouble
get_parameter (const guint32 *tag, gint index)
{
  return (gint32) GUINT32_FROM_BE (tag[3 + index]) / 65536.0;
}

/* babl ends the process if a formula's straight part ends outside the range from black to white,
 * and it reads beyond the parameters of ICC's first and second formula.
 */
static gboolean
is_safe_for_babl (cmsHPROFILE profile, cmsTagSignature name)
{
  /* Little CMS numbers the formulas from 1, and gives a table 0. */
  gint    formula = cmsGetToneCurveParametricType (cmsReadTag (profile, name)) - 1;
  guint32 tag[10] = { 0 };
  gdouble end, level;

  if (formula < 3)
    return formula <= 0;
  cmsReadRawTag (profile, name, tag, sizeof tag);
  end   = get_parameter (tag, 4);
  level = get_parameter (tag, 3) * end;
  return MIN (end, level) >= 0 && MAX (end, level) < 0.9;
}

static void
copy_curve (cmsHPROFILE from, cmsHPROFILE to, cmsTagSignature name)
{
  const cmsToneCurve *curve = cmsReadTag (from, name);
  cmsToneCurve       *table;

  if (cmsWriteTag (to, name, curve) && is_safe_for_babl (to, name))
    return;
  table = cmsBuildTabulatedToneCurve16 (NULL, cmsGetToneCurveEstimatedTableEntries (curve),
                                        cmsGetToneCurveEstimatedTable (curve));
  cmsWriteTag (to, name, table);
  cmsFreeToneCurve (table);
}

/* A new profile of what has been checked and no more, since babl trusts every byte that it is
 * given. */
static GBytes *
write_for_babl (cmsHPROFILE profile, gboolean gray)
{
  static const cmsTagSignature points[] = { cmsSigMediaWhitePointTag, cmsSigRedColorantTag,
                                            cmsSigGreenColorantTag, cmsSigBlueColorantTag };
  cmsHPROFILE                  plain    = cmsCreateProfilePlaceholder (NULL);

  /* Earlier versions cannot hold a formula. */
  cmsSetProfileVersion (plain, 4.3);
  cmsSetDeviceClass (plain, cmsGetDeviceClass (profile));
  cmsSetColorSpace (plain, gray ? cmsSigGrayData : cmsSigRgbData);
  cmsSetPCS (plain, cmsGetPCS (profile));
  for (gsize i = 0; i < G_N_ELEMENTS (points); i++)
    if (cmsReadTag (profile, points[i]))
      cmsWriteTag (plain, points[i], cmsReadTag (profile, points[i]));
  for (gsize i = gray ? 0 : 1; i < (gray ? 1 : G_N_ELEMENTS (curve_tags)); i++)
    copy_curve (profile, plain, curve_tags[i]);
  return to_bytes (plain);
}

gboolean
tessera_raster_check_profile (TesseraRaster *picture, GError **error)
{
  cmsHPROFILE profile = picture->profile ? open_profile (picture->profile) : NULL;
  gboolean    gray    = picture->encoding.gray;
  gboolean    sound   = profile && has_sound_curves_and_primaries (profile, gray);
  /* A profile may hold tables in place of curves or beside them, and babl then makes no use of it.
   */
  gboolean has_tables = profile
                        && (sound ? cmsIsTag (profile, cmsSigBToA0Tag)
                                  : ! cmsIsTag (profile, curve_tags[gray ? 0 : 1]))
                        && cmsReadTag (profile, cmsSigAToB0Tag);

  picture->encoding.profile = picture->checked_profile
      = sound && ! has_tables ? write_for_babl (profile, gray) : NULL;
  g_clear_pointer (&profile, cmsCloseProfile);
  return ! picture->profile || sound || has_tables
         || tessera_fail (error, _ ("Its color profile is damaged."));
}

gboolean
tessera_profile_is_linear (GBytes *profile)
{
  cmsHPROFILE opened = open_profile (profile);
  gint        curves = 0, linear = 0;

  for (gsize i = 0; opened && i < G_N_ELEMENTS (curve_tags); i++)
    {
      const cmsToneCurve *curve = cmsReadTag (opened, curve_tags[i]);

      curves += curve != NULL;
      linear += curve && cmsIsToneCurveLinear (curve);
    }
  g_clear_pointer (&opened, cmsCloseProfile);
  return curves > 0 && linear == curves;
}

gpointer
tessera_profile_open_inks (GBytes *profile)
{
  cmsHPROFILE   inks = open_profile (profile), srgb = cmsCreate_sRGBProfile ();
  cmsHTRANSFORM transform
      = inks ? cmsCreateTransform (inks, TYPE_CMYK_DBL, srgb, TYPE_RGB_DBL,
                                   INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION)
             : NULL;

  g_clear_pointer (&inks, cmsCloseProfile);
  cmsCloseProfile (srgb);
  return transform;
}

static GBytes *
with_srgb_curve (GBytes *profile)
{
  cmsHPROFILE   opened = open_profile (profile);
  cmsToneCurve *curve  = curve_new (0);

  for (gsize i = 0; i < G_N_ELEMENTS (curve_tags); i++)
    if (cmsIsTag (opened, curve_tags[i]))
      cmsWriteTag (opened, curve_tags[i], curve);
  cmsFreeToneCurve (curve);
  return to_bytes (opened);
}

void
tessera_raster_apply_curve (TesseraRaster *picture, gboolean as_stored)
{
  TesseraEncoding     *encoding = &picture->encoding;
  const TesseraBitmap *plane    = picture->plane;
  g_autoptr (GBytes)   linear   = NULL;
  g_autofree guint8   *row      = NULL;
  const Babl          *from, *to, *fish;
  GRecMutexLocker     *locker;

  if (! picture->is_linear)
    return;
  picture->is_linear = FALSE;
  encoding->stored = encoding->seen = TESSERA_CURVE_LINEAR;
  if (as_stored)
    return;
  from           = tessera_encoding_format (encoding, plane->surface.format);
  encoding->seen = TESSERA_CURVE_SRGB;
  to             = tessera_encoding_format (encoding, plane->surface.format);
  locker         = tessera_lock_babl ();
  fish           = babl_fish (from, to);
  g_rec_mutex_locker_free (locker);
  row = g_malloc (plane->stride);
  for (gint y = 0; y < plane->surface.bounds.height; y++)
    {
      memcpy (row, plane->pixels + y * plane->stride, plane->stride);
      babl_process (fish, row, plane->pixels + y * plane->stride, plane->surface.bounds.width);
    }
  linear            = g_steal_pointer (&picture->profile);
  picture->profile  = with_srgb_curve (linear);
  encoding->space   = babl_format_get_space (to);
  encoding->profile = NULL;
}
