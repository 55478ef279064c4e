/* The scale of a map in a GeoTIFF file. */
#include "files/pictures/calibration.h"

#include <math.h>

/* The numbers of GeoTIFF's keys, and of the values and places that they can have. */
enum
{
  KEY_MODEL       = 1024,
  KEY_PROJECTION  = 3072,
  KEY_CONVERSION  = 3074,
  KEY_METHOD      = 3075,
  KEY_UNIT        = 3076,
  KEY_UNIT_LENGTH = 3077,

  MODEL_PROJECTED  = 1,
  MODEL_GEOGRAPHIC = 2,

  IN_DOUBLES   = 34736,
  USER_DEFINED = 32767
};

/* The value of a GeoTIFF key, or 0 if it is missing. */
static gdouble
find_key (const TesseraGeoTags *tags, guint16 key)
{
  /* After a header, each key has four numbers: its name, its place, a count and its value. */
  for (guint32 i = 4; i + 3 < tags->n_keys; i += 4)
    {
      const guint16 *entry = tags->keys + i;

      if (entry[0] == key && entry[1] == 0)
        return entry[3];
      if (entry[0] == key && entry[1] == IN_DOUBLES && entry[3] < tags->n_doubles)
        return tags->doubles[entry[3]];
    }
  return 0;
}

static gboolean
is_among (gdouble code, const gint *codes)
{
  while (*codes && *codes != code)
    codes++;
  return *codes != 0;
}

/* Whether the projection is one for maps of the world, such as Mercator's, which enlarges areas
 * fourfold at 60 degrees.  A file can say so by any of four means.
 */
static gboolean
distorts_areas (const TesseraGeoTags *tags)
{
  /* All that EPSG has by the methods of Mercator and of the equidistant cylinder. */
  static const gint projections[]
      = { 2934, 3000, 3001, 3002, 3349, 3388, 3395, 3752,  3785,  3786,  3832,  3857,
          3994, 4087, 4088, 5329, 5330, 5331, 5641, 21100, 25700, 32662, 32663, 0 };
  static const gint conversions[] = { 3831,  3856,  4085,  4086,  5328,  5640,  19843, 19846,
                                      19847, 19855, 19883, 19884, 19898, 19905, 19968, 0 };
  /* Mercator, equirectangular, gnomonic, Miller, orthographic, Robinson and Van der Grinten. */
  static const gint methods[] = { 7, 17, 19, 20, 21, 23, 25, 0 };
  g_autofree gchar *texts = tags->texts ? g_strndup (tags->texts, tags->n_texts) : g_strdup ("");

  /* Codes above the last are private.  Web Mercator's 102100 and 900913 land there, cut to 16 bits.
   */
  return find_key (tags, KEY_PROJECTION) > USER_DEFINED
         || is_among (find_key (tags, KEY_PROJECTION), projections)
         || is_among (find_key (tags, KEY_CONVERSION), conversions)
         || is_among (find_key (tags, KEY_METHOD), methods)
         || g_regex_match_simple (
             "(?<!transverse.|oblique.|transverse)mercator|proj=(web)?merc|proj=eqc|plate.carr|equidistant.cyl|equirect|miller.cyl"
             "|robinson\"|grinten|gall.stereo|winkel",
             texts, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* The metres in the map's unit, or 0 if they are not known. */
static gdouble
find_unit (const TesseraGeoTags *tags)
{
  /* A file may leave the unit to its projection's code.  These are UTM's, in metres. */
  static const gint zones[][2]
      = { { 32601, 32660 }, { 32701, 32760 }, { 26901, 26923 }, { 25828, 25838 } };
  static const gdouble units[][2]
      = { { 9001, 1 }, { 9002, 0.3048 }, { 9003, 1200 / 3937.0 }, { 9036, 1000 } };
  gdouble unit = find_key (tags, KEY_UNIT), projection = find_key (tags, KEY_PROJECTION);

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (unit == units[i][0])
      return units[i][1];
  if (unit != 0)
    return unit == USER_DEFINED ? find_key (tags, KEY_UNIT_LENGTH) : 0;
  for (gsize i = 0; i < G_N_ELEMENTS (zones); i++)
    if (projection >= zones[i][0] && projection <= zones[i][1])
      return 1;
  return 0;
}

gboolean
tessera_calibrate_by_geotiff (const TesseraGeoTags *tags, TesseraScale *scale)
{
  const gdouble *matrix = tags->transformation;
  gdouble        model = find_key (tags, KEY_MODEL), cm = 100 * find_unit (tags);

  if (tags->n_pixel_scale < 2 && tags->n_transformation < 16)
    return FALSE;
  if (model == MODEL_GEOGRAPHIC)
    *scale = tessera_scale_refused (N_ ("The map is in degrees, so its pixels have no one size."));
  else if (distorts_areas (tags))
    *scale = tessera_scale_refused (N_ (
        "The map is in a projection that distorts areas, such as Mercator's, so its pixels have no one size. Reproject it to an equal-area projection or to UTM."));
  else if ((model != MODEL_PROJECTED && model != USER_DEFINED && model != 0) || cm == 0)
    *scale = tessera_scale_refused (
        N_ ("The map does not state a unit of length that Tessera knows."));
  else if (tags->n_pixel_scale >= 2)
    *scale = tessera_scale_from_calibration (1 / fabs (tags->pixel_scale[0] * cm),
                                             1 / fabs (tags->pixel_scale[1] * cm));
  else
    {
      /* A sheared pixel gets the height that keeps its area. */
      gdouble width = hypot (matrix[0], matrix[4]),
              area  = fabs (matrix[0] * matrix[5] - matrix[1] * matrix[4]);

      *scale = tessera_scale_from_calibration (1 / (width * cm), width / (area * cm));
    }
  return TRUE;
}
