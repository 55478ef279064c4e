/* Colours as users give them. */
#pragma once

#include "base/base.h"

/* Non-linear sRGB, from 0 to 1.  Only gradients use the alpha. */
typedef struct
{
  gdouble rgba[4];
} TesseraColor;

/* What only GIMP knows: its palettes and gradients.  Each call returns FALSE for
 * a name that it does not know; arrays are of TesseraColor.
 */
typedef struct
{
  gboolean (*append_palette) (const gchar *name, GArray *colors, GPtrArray *names);
  /* `ink` and `paper` stand in for the foreground and the background. */
  gboolean (*sample_gradient) (const gchar        *name,
                               const TesseraColor *ink,
                               const TesseraColor *paper,
                               GArray             *samples);
} TesseraResources;

/* #rrggbb, or #rrrrggggbbbb for a colour that needs it. */
gchar   *tessera_color_to_text (const TesseraColor *color);
gboolean tessera_color_has_hue (const TesseraColor *color);
/* Their alphas do not count. */
gboolean tessera_color_equal (const TesseraColor *a, const TesseraColor *b);
/* Takes off the error that a trip through linear light leaves on an 8-bit colour. */
void tessera_color_snap (TesseraColor *color);

/* The value of white: 255, 65535 or 1. */
gint tessera_white (gint depth);
/* A fraction of white as a sample of that depth. */
gfloat tessera_to_sample (gdouble fraction, gint depth);

/* Takes #rgb, #rrggbb, #rrrrggggbbbb, a name, rgb () and hsl ().  Returns FALSE
 * for any other text, and for a colour that is not opaque.
 */
gboolean tessera_color_parse (const gchar *text, TesseraColor *color);
