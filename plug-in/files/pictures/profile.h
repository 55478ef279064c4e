/* ICC profiles of files, through Little CMS.  Any thread may call these. */
#pragma once

#include "files/pictures/raster.h"

typedef struct
{
  gdouble white[2], red[2], green[2], blue[2];
} TesseraChromaticities;

/* clang-format off */
#define TESSERA_SRGB_CHROMATICITIES { { 0.3127, 0.3290 }, { 0.64, 0.33 }, { 0.3, 0.6 }, { 0.15, 0.06 } }
/* clang-format on */

/* A gamma of 0 is the curve of sRGB.  NULL if the points make no profile. */
GBytes *tessera_profile_new (const TesseraChromaticities *points, gdouble gamma, gboolean gray);
/* A copy, or NULL if the profile is for other `colors`: 1 is grey, 3 RGB, and 4 CMYK. */
GBytes *tessera_profile_copy (gconstpointer icc, gsize size, gint colors);

/* Fails if the picture's profile is damaged.  Otherwise its encoding gets a form of it that is safe
 * for babl, which ends the process on some others.
 */
gboolean tessera_raster_check_profile (TesseraRaster *picture, GError **error);

gboolean tessera_profile_is_linear (GBytes *profile);
/* A transform from doubles of CMYK, in percent, to doubles of sRGB; or NULL. */
gpointer tessera_profile_open_inks (GBytes *profile);

/* Makes a picture that `is_linear` what filters see of it in GIMP: unless they
 * take it as it is stored, it gets the curve of sRGB.
 */
void tessera_raster_apply_curve (TesseraRaster *picture, gboolean as_stored);
