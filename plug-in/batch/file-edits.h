/* Takes the corrections that a picture's file holds into the settings with which it is measured. */
#pragma once

#include "files/pictures/raster.h"

/* Settings that have corrections of their own, or that refuse all, stay as they are.  `taken` is
 * set if they have changed.
 */
gboolean tessera_file_edits_take (const TesseraFileEdits *self,
                                  TesseraSettings        *settings,
                                  gboolean               *taken,
                                  TesseraNotices         *notices,
                                  GError                **error);
