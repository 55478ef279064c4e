/* The calibrations that microscopes and slide scanners write into TIFF files. */
#pragma once

#include "files/pictures/calibration.h"
#include "files/pictures/tiff-file.h"

/* For the directory that the file is at, whose picture has that size. */
gboolean tessera_calibrate_by_instrument (const TesseraTiff *tiff,
                                          guint64            width,
                                          guint64            height,
                                          TesseraScale      *scale);

/* Whether the directory is the first of a Zeiss confocal file.  Its palettes only colour the
 * display. */
gboolean tessera_is_lsm (const TesseraTiff *tiff);
/* Whether it belongs to an Aperio slide.  Only the first is the slide; the others are small copies
 * and labels. */
gboolean tessera_is_aperio (const TesseraTiff *tiff);
/* The planes of a MetaMorph stack, which follow those of its only directory; or 0. */
guint tessera_metamorph_count_planes (const TesseraTiff *tiff);
