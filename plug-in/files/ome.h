/* The calibration in the description of an OME-TIFF file. */
#pragma once

#include "job/scale.h"

typedef struct TesseraOme TesseraOme;

/* NULL if the description is not OME's. */
TesseraOme *tessera_ome_parse (const gchar *description);
void        tessera_ome_free (TesseraOme *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraOme, tessera_ome_free)

/* The scale of the picture of that size in a directory, counted from 0; a width of 0
 * is any size.  As in calibration.h, it returns whether there is a calibration.
 */
gboolean tessera_calibrate_by_ome (const TesseraOme *self,
                                   guint             directory,
                                   guint64           width,
                                   guint64           height,
                                   TesseraScale     *scale);
