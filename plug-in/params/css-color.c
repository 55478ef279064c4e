/* Colours as CSS writes them. */
#include "params/color.h"

#include <math.h>
#include <string.h>

/* clang-format off */
static const struct
{
  const gchar *name;
  guint        rgb;
} names[] = {
  { "aliceblue", 0xf0f8ff }, { "antiquewhite", 0xfaebd7 }, { "aqua", 0x00ffff },
  { "aquamarine", 0x7fffd4 }, { "azure", 0xf0ffff }, { "beige", 0xf5f5dc },
  { "bisque", 0xffe4c4 }, { "black", 0x000000 }, { "blanchedalmond", 0xffebcd },
  { "blue", 0x0000ff }, { "blueviolet", 0x8a2be2 }, { "brown", 0xa52a2a },
  { "burlywood", 0xdeb887 }, { "cadetblue", 0x5f9ea0 }, { "chartreuse", 0x7fff00 },
  { "chocolate", 0xd2691e }, { "coral", 0xff7f50 }, { "cornflowerblue", 0x6495ed },
  { "cornsilk", 0xfff8dc }, { "crimson", 0xdc143c }, { "cyan", 0x00ffff },
  { "darkblue", 0x00008b }, { "darkcyan", 0x008b8b }, { "darkgoldenrod", 0xb8860b },
  { "darkgray", 0xa9a9a9 }, { "darkgreen", 0x006400 }, { "darkgrey", 0xa9a9a9 },
  { "darkkhaki", 0xbdb76b }, { "darkmagenta", 0x8b008b }, { "darkolivegreen", 0x556b2f },
  { "darkorange", 0xff8c00 }, { "darkorchid", 0x9932cc }, { "darkred", 0x8b0000 },
  { "darksalmon", 0xe9967a }, { "darkseagreen", 0x8fbc8f }, { "darkslateblue", 0x483d8b },
  { "darkslategray", 0x2f4f4f }, { "darkslategrey", 0x2f4f4f }, { "darkturquoise", 0x00ced1 },
  { "darkviolet", 0x9400d3 }, { "deeppink", 0xff1493 }, { "deepskyblue", 0x00bfff },
  { "dimgray", 0x696969 }, { "dimgrey", 0x696969 }, { "dodgerblue", 0x1e90ff },
  { "firebrick", 0xb22222 }, { "floralwhite", 0xfffaf0 }, { "forestgreen", 0x228b22 },
  { "fuchsia", 0xff00ff }, { "gainsboro", 0xdcdcdc }, { "ghostwhite", 0xf8f8ff },
  { "gold", 0xffd700 }, { "goldenrod", 0xdaa520 }, { "gray", 0x808080 }, { "green", 0x008000 },
  { "greenyellow", 0xadff2f }, { "grey", 0x808080 }, { "honeydew", 0xf0fff0 },
  { "hotpink", 0xff69b4 }, { "indianred", 0xcd5c5c }, { "indigo", 0x4b0082 },
  { "ivory", 0xfffff0 }, { "khaki", 0xf0e68c }, { "lavender", 0xe6e6fa },
  { "lavenderblush", 0xfff0f5 }, { "lawngreen", 0x7cfc00 }, { "lemonchiffon", 0xfffacd },
  { "lightblue", 0xadd8e6 }, { "lightcoral", 0xf08080 }, { "lightcyan", 0xe0ffff },
  { "lightgoldenrodyellow", 0xfafad2 }, { "lightgray", 0xd3d3d3 }, { "lightgreen", 0x90ee90 },
  { "lightgrey", 0xd3d3d3 }, { "lightpink", 0xffb6c1 }, { "lightsalmon", 0xffa07a },
  { "lightseagreen", 0x20b2aa }, { "lightskyblue", 0x87cefa }, { "lightslategray", 0x778899 },
  { "lightslategrey", 0x778899 }, { "lightsteelblue", 0xb0c4de }, { "lightyellow", 0xffffe0 },
  { "lime", 0x00ff00 }, { "limegreen", 0x32cd32 }, { "linen", 0xfaf0e6 }, { "magenta", 0xff00ff },
  { "maroon", 0x800000 }, { "mediumaquamarine", 0x66cdaa }, { "mediumblue", 0x0000cd },
  { "mediumorchid", 0xba55d3 }, { "mediumpurple", 0x9370db }, { "mediumseagreen", 0x3cb371 },
  { "mediumslateblue", 0x7b68ee }, { "mediumspringgreen", 0x00fa9a },
  { "mediumturquoise", 0x48d1cc }, { "mediumvioletred", 0xc71585 }, { "midnightblue", 0x191970 },
  { "mintcream", 0xf5fffa }, { "mistyrose", 0xffe4e1 }, { "moccasin", 0xffe4b5 },
  { "navajowhite", 0xffdead }, { "navy", 0x000080 }, { "oldlace", 0xfdf5e6 },
  { "olive", 0x808000 }, { "olivedrab", 0x6b8e23 }, { "orange", 0xffa500 },
  { "orangered", 0xff4500 }, { "orchid", 0xda70d6 }, { "palegoldenrod", 0xeee8aa },
  { "palegreen", 0x98fb98 }, { "paleturquoise", 0xafeeee }, { "palevioletred", 0xdb7093 },
  { "papayawhip", 0xffefd5 }, { "peachpuff", 0xffdab9 }, { "peru", 0xcd853f },
  { "pink", 0xffc0cb }, { "plum", 0xdda0dd }, { "powderblue", 0xb0e0e6 }, { "purple", 0x800080 },
  { "rebeccapurple", 0x663399 }, { "red", 0xff0000 }, { "rosybrown", 0xbc8f8f },
  { "royalblue", 0x4169e1 }, { "saddlebrown", 0x8b4513 }, { "salmon", 0xfa8072 },
  { "sandybrown", 0xf4a460 }, { "seagreen", 0x2e8b57 }, { "seashell", 0xfff5ee },
  { "sienna", 0xa0522d }, { "silver", 0xc0c0c0 }, { "skyblue", 0x87ceeb },
  { "slateblue", 0x6a5acd }, { "slategray", 0x708090 }, { "slategrey", 0x708090 },
  { "snow", 0xfffafa }, { "springgreen", 0x00ff7f }, { "steelblue", 0x4682b4 },
  { "tan", 0xd2b48c }, { "teal", 0x008080 }, { "thistle", 0xd8bfd8 }, { "tomato", 0xff6347 },
  { "turquoise", 0x40e0d0 }, { "violet", 0xee82ee }, { "wheat", 0xf5deb3 }, { "white", 0xffffff },
  { "whitesmoke", 0xf5f5f5 }, { "yellow", 0xffff00 }, { "yellowgreen", 0x9acd32 },
};
/* clang-format on */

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

static gboolean
parse_name (const gchar *text, TesseraColor *color)
{
  g_autofree gchar *name = g_strstrip (g_strdup (text));

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strcasecmp (name, names[i].name) == 0)
      {
        for (gint c = 0; c < 3; c++)
          color->rgba[c] = (names[i].rgb >> (16 - 8 * c) & 0xff) / 255.0;
        return TRUE;
      }
  return FALSE;
}

/* `whole` is the plain number that means the same as 100%. */
static gdouble
to_fraction (const gchar *component, gdouble whole)
{
  return g_ascii_strtod (component, NULL) / (strchr (component, '%') ? 100 : whole);
}

/* The hue is in turns. */
static void
convert_hsl (gdouble hue, gdouble saturation, gdouble lightness, TesseraColor *color)
{
  gdouble reach = saturation * MIN (lightness, 1 - lightness);

  for (gint c = 0; c < 3; c++)
    {
      gdouble twelfths = fmod (12 - 4 * c + 12 * (hue - floor (hue)), 12);

      color->rgba[c] = lightness - reach * CLAMP (MIN (twelfths - 3, 9 - twelfths), -1, 1);
    }
}

#define COMPONENT "([-+]?(?:\\d{1,9}|\\d{0,9}\\.?\\d+%))"
#define BETWEEN "(?:\\s*,\\s*|\\s+)"
#define COMPONENTS "\\(\\s*" COMPONENT BETWEEN COMPONENT BETWEEN COMPONENT

static gboolean
parse_function (const gchar *text, TesseraColor *color)
{
  static const gchar pattern[] = "^\\s*(?|(rgb|hsl)" COMPONENTS "|(rgb|hsl)a" COMPONENTS
                                 "\\s*,\\s*(\\d*\\.?\\d+%?))\\s*\\)\\s*$";
  g_autoptr (GRegex)     function = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match    = NULL;
  g_auto (GStrv)         parts    = NULL;
  gboolean               hsl;

  if (! g_regex_match (function, text, 0, &match))
    return FALSE;
  parts = g_match_info_fetch_all (match);
  hsl   = strcmp (parts[1], "hsl") == 0;
  for (gint c = 0; c < 3; c++)
    color->rgba[c] = fmin (fmax (to_fraction (parts[2 + c], hsl ? 100 : 255), 0), 1);
  if (hsl)
    convert_hsl (to_fraction (parts[2], 360), color->rgba[1], color->rgba[2], color);
  return isfinite (color->rgba[0]) && (! parts[5] || to_fraction (parts[5], 1) >= 1);
}

gboolean
tessera_color_parse (const gchar *text, TesseraColor *color)
{
  TesseraColor parsed = { { 0, 0, 0, 1 } };

  if (*text == '#' ? ! parse_hex (text + 1, &parsed)
                   : ! (parse_name (text, &parsed) || parse_function (text, &parsed)))
    return FALSE;
  tessera_color_snap (&parsed);
  *color = parsed;
  return TRUE;
}
