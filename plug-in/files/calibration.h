/* The scales that files state: resolutions, and the calibrations of ImageJ and GeoTIFF.
 *
 * A calibration that is there has the last word, even if it gives no scale: the
 * resolution beside it is then not in inches, whatever its tag says.  So each
 * returns whether it is there.
 */
#pragma once

#include "job/scale.h"

typedef struct
{
  gdouble x, y; /* pixels in a unit */
  gdouble cm;   /* the unit's length, or 0 if none is stated */
} TesseraResolution;

TesseraScale tessera_scale_from_resolution (const TesseraResolution *resolution);

gboolean tessera_is_imagej_description (const gchar *description);
guint    tessera_imagej_count_images (const gchar *description);
gboolean tessera_calibrate_by_imagej (const gchar             *description,
                                      const TesseraResolution *resolution,
                                      TesseraScale            *scale);

/* A tag that is missing has no values. */
typedef struct
{
  const guint16 *keys;
  const gdouble *doubles, *pixel_scale, *transformation;
  guint32        n_keys, n_doubles, n_pixel_scale, n_transformation;
} TesseraGeoTags;

gboolean tessera_calibrate_by_geotiff (const TesseraGeoTags *tags, TesseraScale *scale);

/* From a pixel's sides, each in a unit of its own. */
TesseraScale tessera_scale_from_sides (gdouble      width,
                                       const gchar *width_unit,
                                       gdouble      height,
                                       const gchar *height_unit);
