/* The calibration and the channels in the description of an OME-TIFF file. */
#pragma once

#include "files/pictures/calibration.h"

typedef struct TesseraOme TesseraOme;

/* NULL if the description is not OME's.  `file_name` is that of the file which holds it, or empty.
 */
TesseraOme *tessera_ome_parse (const gchar *description, const gchar *file_name);
void        tessera_ome_free (TesseraOme *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraOme, tessera_ome_free)

/* Whether the description is cut off or damaged. */
gboolean tessera_ome_is_broken (const TesseraOme *self);

/* For a picture whose place in its file is not known.  All the series must then have one scale. */
#define TESSERA_ANY_DIRECTORY G_MAXUINT

/* The scale of the picture of that size in a directory, counted from 0.  As in calibration.h, it
 * returns whether there is a calibration.
 */
gboolean tessera_calibrate_by_ome (const TesseraOme *self,
                                   guint             directory,
                                   guint64           width,
                                   guint64           height,
                                   TesseraScale     *scale);

/* Of the page in that directory, which has so many bands itself. */
TesseraPlace tessera_ome_find_place (const TesseraOme *self, guint directory, gint bands);
