/* The description that ImageJ, and Fiji's other writer SCIFIO, give a TIFF file. */
#pragma once

#include "files/pictures/calibration.h"

gboolean tessera_is_imagej_description (const gchar *description);
/* 0 if it does not say. */
guint        tessera_imagej_count_images (const gchar *description);
TesseraPlace tessera_imagej_find_place (const gchar *description, guint page);
/* Whether it names a unit of length, in which the file's resolution then is. */
gboolean tessera_imagej_has_unit (const gchar *description);
gboolean tessera_calibrate_by_imagej (const gchar             *description,
                                      const TesseraResolution *resolution,
                                      guint64                  width,
                                      guint64                  height,
                                      TesseraScale            *scale);

/* What ImageJ calls a density calibration: the number that it measures for each stored one.  It
 * starts zeroed, which is none.
 */
typedef struct
{
  gdouble  offset, gain; /* of a straight line; the gain is 0 if it is no such line */
  gboolean is_curved;
} TesseraDensity;

TesseraDensity tessera_imagej_get_density (const gchar *description);
