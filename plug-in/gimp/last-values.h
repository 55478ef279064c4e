/* Settings as GIMP keeps them for the next time, and for Repeat.  What belongs to one picture, such
 * as its scale or the path of its side file, is not among them.
 */
#pragma once

#include "params/settings.h"

/* A copy for storing, without the picture's own values and with the defaults written out. */
TesseraSettings *tessera_last_values_new (const TesseraSettings *settings);
/* Updates stored settings, which may be from an earlier release.  The picture's own values come
 * from `own`, or are the defaults if that is NULL.
 */
void tessera_last_values_adopt (TesseraSettings *settings, const TesseraSettings *own);
