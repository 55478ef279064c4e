/* The scale of a map in a GeoTIFF file. */
#pragma once

#include "files/pictures/calibration.h"

/* A tag that is missing has no values. */
typedef struct
{
  const guint16 *keys;
  const gdouble *doubles, *pixel_scale, *transformation;
  const gchar   *texts;
  guint32        n_keys, n_doubles, n_pixel_scale, n_transformation, n_texts;
} TesseraGeoTags;

gboolean tessera_calibrate_by_geotiff (const TesseraGeoTags *tags, TesseraScale *scale);
