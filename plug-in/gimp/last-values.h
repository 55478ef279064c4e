/* Settings as GIMP keeps them for the next time, and for Repeat.  What belongs to one picture, such
 * as its scale or the path of its side file, is not among them.
 */
#pragma once

#include "params/settings.h"

/* A copy that is fit to be kept. */
TesseraSettings *tessera_last_values_new (const TesseraSettings *settings);
/* Makes settings that were kept, perhaps by an earlier release, fit to be used.  They get what
 * belongs to the picture from `own`, or with NULL have none of it.
 */
void tessera_last_values_adopt (TesseraSettings *settings, const TesseraSettings *own);
