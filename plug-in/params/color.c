#include "params/color.h"

#include <math.h>

gchar *
tessera_color_to_text (const TesseraColor *color)
{
  guint    levels[3];
  gboolean deep = FALSE;

  for (gint c = 0; c < 3; c++)
    {
      levels[c] = (guint) tessera_to_sample (color->rgba[c], 16);
      deep |= levels[c] % 257 != 0;
    }
  if (deep)
    return g_strdup_printf ("#%04x%04x%04x", levels[0], levels[1], levels[2]);
  return g_strdup_printf ("#%02x%02x%02x", levels[0] / 257, levels[1] / 257, levels[2] / 257);
}

void
tessera_color_snap (TesseraColor *color)
{
  for (gint c = 0; c < 3; c++)
    {
      gdouble nearest = round (color->rgba[c] * 255) / 255;

      if (fabs (color->rgba[c] - nearest) < 0.25 / 65535)
        color->rgba[c] = nearest;
    }
}

gint
tessera_white (gint depth)
{
  return depth == 32 ? 1 : (1 << depth) - 1;
}

gfloat
tessera_to_sample (gdouble fraction, gint depth)
{
  return (gfloat) (depth == 32 ? fraction : round (CLAMP (fraction, 0, 1) * tessera_white (depth)));
}

gboolean
tessera_color_equal (const TesseraColor *a, const TesseraColor *b)
{
  return a->rgba[0] == b->rgba[0] && a->rgba[1] == b->rgba[1] && a->rgba[2] == b->rgba[2];
}

gboolean
tessera_color_has_hue (const TesseraColor *color)
{
  return fmax (fabs (color->rgba[0] - color->rgba[1]), fabs (color->rgba[2] - color->rgba[1]))
         > 0.5 / G_MAXUINT8;
}
