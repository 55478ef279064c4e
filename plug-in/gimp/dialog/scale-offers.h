/* The scale in a filter's dialog.  It never passes from one image to the next, so those that the
 * user is likely to want are offered as buttons.
 */
#pragma once

#include "gimp/dialog/form.h"
#include "gimp/version.h"

/* Both do nothing for a filter that has no scale. */
void tessera_scale_offers_build (TesseraForm *form, TesseraHandle image, TesseraHandle drawable);
/* Stores a scale that the settings give with the image. */
void tessera_scale_offers_accept (const TesseraSettings *settings, TesseraHandle image);
