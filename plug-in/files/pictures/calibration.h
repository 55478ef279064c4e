/* What the readers of resolutions and calibrations share.
 *
 * Each tessera_calibrate_by_* () returns whether the file has a calibration of its kind.  One that
 * is there has the last word, even if it gives no scale.
 */
#pragma once

#include "job/scale.h"

typedef struct
{
  gdouble x, y; /* pixels in a unit */
  gdouble cm;   /* the unit's length, or 0 if none is stated */
} TesseraResolution;

TesseraScale tessera_scale_from_resolution (const TesseraResolution *resolution);
/* A calibration, from the pixels in a centimetre. */
TesseraScale tessera_scale_from_calibration (gdouble x, gdouble y);
/* The same from a pixel's sides, each in a unit of its own. */
TesseraScale tessera_scale_from_sides (gdouble      width,
                                       const gchar *width_unit,
                                       gdouble      height,
                                       const gchar *height_unit);
/* No scale, since the calibration was made for a picture of another size. */
TesseraScale tessera_scale_of_another_size (void);

/* Where a page is in a hyperstack.  It is zeroed in any other file. */
typedef struct
{
  gint    first_band; /* from 1 */
  guint64 scene;      /* the same for the pages that show one slice at one time */
} TesseraPlace;

/* Of the plane with that index, where `step` planes of a channel follow each other. */
TesseraPlace tessera_place_of_plane (gdouble index, gdouble channels, gdouble step);

/* The rest of the first line that begins with `start`, or NULL.  Latin-1 is converted. */
gchar *tessera_description_find (const gchar *description, const gchar *start);
/* That text as a number, or `otherwise` if there is no such line. */
gdouble
tessera_description_find_number (const gchar *description, const gchar *start, gdouble otherwise);

/* A tag that is missing has no values. */
typedef struct
{
  const guint16 *keys;
  const gdouble *doubles, *pixel_scale, *transformation;
  const gchar   *texts;
  guint32        n_keys, n_doubles, n_pixel_scale, n_transformation, n_texts;
} TesseraGeoTags;

gboolean tessera_calibrate_by_geotiff (const TesseraGeoTags *tags, TesseraScale *scale);

/* In a JPEG file, this and its zero come before the data. */
#define TESSERA_EXIF_SIGNATURE "Exif\0"

typedef struct
{
  gint              orientation; /* 0 if it says none */
  TesseraResolution resolution;
} TesseraExif;

/* The data starts with its TIFF header.  What cannot be read of it stays zero. */
TesseraExif tessera_exif_parse (const guint8 *data, gsize size);

/* The resolution of a PNG or JPEG file, whose `own` comes before Exif's. */
TesseraScale tessera_exif_choose_resolution (const TesseraExif *self, const TesseraResolution *own);
