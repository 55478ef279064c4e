#include "files/calibration.h"

#include <math.h>
#include <string.h>

/* The numbers of GeoTIFF's keys, and of the values and places that they can have. */
enum
{
  KEY_MODEL       = 1024,
  KEY_PROJECTION  = 3072,
  KEY_UNIT        = 3076,
  KEY_UNIT_LENGTH = 3077,

  MODEL_PROJECTED  = 1,
  MODEL_GEOGRAPHIC = 2,

  IN_DOUBLES   = 34736,
  USER_DEFINED = 32767
};

TesseraScale
tessera_scale_from_resolution (const TesseraResolution *resolution)
{
  return tessera_scale_new (TESSERA_SCALE_RESOLUTION, resolution->x, resolution->y, resolution->cm);
}

static TesseraScale
calibrated (gdouble x, gdouble y)
{
  TesseraScale scale = tessera_scale_new (TESSERA_SCALE_FILE, x, y, 1);

  return scale.origin != TESSERA_SCALE_NONE
             ? scale
             : tessera_scale_refused (_ ("The picture's calibration gives its pixels no size."));
}

TesseraScale
tessera_scale_from_sides (gdouble      width,
                          const gchar *width_unit,
                          gdouble      height,
                          const gchar *height_unit)
{
  gdouble across = tessera_length_unit_to_cm (width_unit),
          down   = tessera_length_unit_to_cm (height_unit);

  if (across == 0 || down == 0)
    return tessera_scale_refused (
        _ ("The picture is calibrated in '%.40s', which is no length that Tessera knows."),
        across == 0 ? width_unit : height_unit);
  return calibrated (1 / (width * across), 1 / (height * down));
}

gboolean
tessera_is_imagej_description (const gchar *description)
{
  /* Fiji's other writer has the same lines. */
  return g_str_has_prefix (description, "ImageJ=") || g_str_has_prefix (description, "SCIFIO=");
}

/* The value of a line `name=value`, or NULL.  ImageJ itself writes Latin-1. */
static gchar *
find_value (const gchar *description, const gchar *name)
{
  g_autofree gchar *start = g_strconcat ("\n", name, "=", NULL);
  const gchar      *found = strstr (description, start);
  g_autofree gchar *value = NULL;

  if (! found)
    return NULL;
  found += strlen (start);
  value = g_strstrip (g_strndup (found, strcspn (found, "\r\n")));
  return g_utf8_validate (value, -1, NULL)
             ? g_steal_pointer (&value)
             : g_convert (value, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}

guint
tessera_imagej_count_images (const gchar *description)
{
  g_autofree gchar *text = find_value (description, "images");

  return text ? MIN (g_ascii_strtoull (text, NULL, 10), G_MAXUINT) : 0;
}

gboolean
tessera_calibrate_by_imagej (const gchar             *description,
                             const TesseraResolution *resolution,
                             TesseraScale            *scale)
{
  g_autofree gchar *unit   = find_value (description, "unit");
  g_autofree gchar *y_unit = find_value (description, "yunit");

  if (! tessera_is_imagej_description (description) || ! unit || ! *unit
      || g_ascii_strncasecmp (unit, "pixel", strlen ("pixel")) == 0)
    return FALSE;
  /* This is ImageJ's rule for files that name both units. */
  if (resolution->cm == 1 && strcmp (unit, "um") == 0)
    *scale = calibrated (resolution->x, resolution->y);
  else
    *scale = tessera_scale_from_sides (1 / resolution->x, unit, 1 / resolution->y,
                                       y_unit ? y_unit : unit);
  return TRUE;
}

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
is_mercator (gdouble projection)
{
  return projection == 3857 || projection == 3785 || projection == 3395;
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
  return is_mercator (projection) ? 1 : 0;
}

gboolean
tessera_calibrate_by_geotiff (const TesseraGeoTags *tags, TesseraScale *scale)
{
  const gdouble *matrix = tags->transformation;
  gdouble        model = find_key (tags, KEY_MODEL), cm = 100 * find_unit (tags);

  if (tags->n_pixel_scale < 2 && tags->n_transformation < 16)
    return FALSE;
  if (model == MODEL_GEOGRAPHIC)
    *scale = tessera_scale_refused (_ ("The map is in degrees, so its pixels have no one size."));
  else if ((model != MODEL_PROJECTED && model != USER_DEFINED && model != 0) || cm == 0)
    *scale
        = tessera_scale_refused (_ ("The map does not state a unit of length that Tessera knows."));
  else if (tags->n_pixel_scale >= 2)
    *scale
        = calibrated (1 / fabs (tags->pixel_scale[0] * cm), 1 / fabs (tags->pixel_scale[1] * cm));
  else
    {
      /* A sheared pixel gets the height that keeps its area. */
      gdouble width = hypot (matrix[0], matrix[4]),
              area  = fabs (matrix[0] * matrix[5] - matrix[1] * matrix[4]);

      *scale = calibrated (1 / (width * cm), width / (area * cm));
    }
  if (scale->origin != TESSERA_SCALE_NONE && is_mercator (find_key (tags, KEY_PROJECTION)))
    scale->doubt = g_intern_string (
        _ ("The map is in Mercator's projection, which enlarges areas away from the equator."));
  return TRUE;
}
