/* Colours as CSS writes them. */
#pragma once

#include "params/color.h"

/* Takes #rgb, #rrggbb, #rrrrggggbbbb, a name, rgb () and hsl ().  Returns FALSE
 * for any other text, and for a colour that is not opaque.
 */
gboolean tessera_color_parse (const gchar *text, TesseraColor *color);
