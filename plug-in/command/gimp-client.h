/* What the command needs of GIMP, which is started only if it comes to that:
 * other formats than PNG, JPEG and TIFF, and palettes and gradients.
 */
#pragma once

#include "batch/batch.h"

/* There is one at a time.  GIMP starts more quickly if it need not read its `data`. */
const TesseraLoader *tessera_gimp_client_open (gboolean with_data, gboolean verbose);
/* Why GIMP could not be asked for a palette or a gradient, or NULL. */
const GError *tessera_gimp_client_get_problem (void);
void          tessera_gimp_client_close (void);
