#include "job/color.h"

#include <math.h>
#include <string.h>

static gboolean
parse_hex (const gchar *text, TesseraColor *color)
{
  gsize length = strlen (text);
  gsize digits = length / 3;

  if (strspn (text, "0123456789abcdefABCDEF") != length
      || (length != 3 && length != 6 && length != 12))
    return FALSE;
  for (gsize c = 0; c < 3; c++)
    {
      g_autofree gchar *part = g_strndup (text + c * digits, digits);

      color->rgba[c] = (gdouble) g_ascii_strtoull (part, NULL, 16) / ((1 << (4 * digits)) - 1);
    }
  return TRUE;
}

#define COMPONENT "([-+]?(?:\\d+|\\d*\\.?\\d+%))"
#define BETWEEN "(?:\\s*,\\s*|\\s+)"
#define COMPONENTS "\\(\\s*" COMPONENT BETWEEN COMPONENT BETWEEN COMPONENT

/* GIMP takes a missing component of rgb() or hsl() for 0, and misreads some that
 * have no commas between them.  So it gets only complete ones, spelt with commas.
 */
static gboolean
parse_css (const gchar *text, const TesseraResources *resources, TesseraColor *color)
{
  static const gchar pattern[] = "^\\s*(?|(rgb|hsl)" COMPONENTS "()|(rgba|hsla)" COMPONENTS
                                 "\\s*(,\\s*\\d*\\.?\\d+%?))\\s*\\)\\s*$";
  g_autoptr (GRegex) function = NULL;
  g_autofree gchar  *plain    = NULL;

  if (! strchr (text, '('))
    return resources->parse_css (text, color);
  function = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  if (! g_regex_match (function, text, 0, NULL))
    return FALSE;
  plain = g_regex_replace (function, text, -1, 0, "\\1(\\2,\\3,\\4\\5)", 0, NULL);
  return resources->parse_css (plain, color);
}

gboolean
tessera_color_parse (const gchar *text, const TesseraResources *resources, TesseraColor *color)
{
  TesseraColor parsed = { { 0, 0, 0, 1 } };

  if (*text == '#' ? ! parse_hex (text + 1, &parsed)
                   : ! (resources && parse_css (text, resources, &parsed) && parsed.rgba[3] == 1))
    return FALSE;
  tessera_color_snap (&parsed);
  *color = parsed;
  return TRUE;
}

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
