#include "job/encoding.h"

#include <string.h>

static const Babl *
babl_format_for (gint channels, TesseraCurve curve, const gchar *type, const Babl *space)
{
  static const gchar *const models[][2]
      = { { "Y", "RGB" }, { "Y'", "R'G'B'" }, { "Y~", "R~G~B~" } };
  g_autofree gchar *name
      = g_strconcat (models[curve][channels > 2], channels % 2 ? " " : "A ", type, NULL);

  return babl_format_with_space (name, space);
}

static void
convert (const Babl *from, gconstpointer source, const Babl *to, gpointer destination, gint n)
{
  babl_process (babl_fish (from, to), source, destination, n);
}

static const Babl *
seen_doubles (const TesseraEncoding *encoding)
{
  return babl_format_for (3, encoding->seen, "double", encoding->space);
}

static gboolean
has_linear_curve (const Babl *space)
{
  const Babl *curve = NULL;

  babl_space_get (space, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, &curve, NULL, NULL);
  return curve == babl_trc ("linear");
}

TesseraEncoding
tessera_encoding_of (const Babl *format, gboolean as_stored)
{
  BablModelFlag   flags    = babl_get_model_flags (format);
  TesseraEncoding encoding = { babl_format_get_space (format), TESSERA_CURVE_PROFILE,
                               TESSERA_CURVE_PROFILE, "u8", FALSE };

  if (babl_format_is_palette (format))
    {
      encoding.palette = format;
      return encoding;
    }
  encoding.stored_type = babl_get_name (babl_format_get_type (format, 0));
  encoding.gray        = (flags & BABL_MODEL_FLAG_GRAY) != 0;
  if (flags & BABL_MODEL_FLAG_PERCEPTUAL)
    encoding.seen = encoding.stored = TESSERA_CURVE_SRGB;
  else if (! (flags & BABL_MODEL_FLAG_NONLINEAR))
    {
      /* A linear picture's profile often has no curve of its own to offer. */
      encoding.stored = TESSERA_CURVE_LINEAR;
      encoding.seen   = as_stored                           ? TESSERA_CURVE_LINEAR
                        : has_linear_curve (encoding.space) ? TESSERA_CURVE_SRGB
                                                            : TESSERA_CURVE_PROFILE;
    }
  return encoding;
}

gint
tessera_encoding_depth (const TesseraEncoding *encoding)
{
  return strcmp (encoding->stored_type, "u8") == 0    ? 8
         : strcmp (encoding->stored_type, "u16") == 0 ? 16
                                                      : 32;
}

const Babl *
tessera_encoding_format (const TesseraEncoding *encoding, TesseraFormat format)
{
  return babl_format_for (format.channels, encoding->seen,
                          format.depth == 8    ? "u8"
                          : format.depth == 16 ? "u16"
                                               : "float",
                          encoding->space);
}

TesseraColor
tessera_encoding_convert (const TesseraEncoding *encoding, const TesseraColor *color)
{
  const Babl  *srgb = babl_format ("R'G'B' double");
  TesseraColor seen = *color;

  if (encoding->gray)
    {
      convert (srgb, color->rgba, babl_format_for (1, encoding->seen, "double", encoding->space),
               seen.rgba, 1);
      seen.rgba[1] = seen.rgba[2] = seen.rgba[0];
    }
  else if (seen_doubles (encoding) != srgb)
    convert (srgb, color->rgba, seen_doubles (encoding), seen.rgba, 1);
  tessera_color_snap (&seen);
  return seen;
}

TesseraColor
tessera_encoding_to_srgb (const TesseraEncoding *encoding, const TesseraColor *seen)
{
  TesseraColor color = *seen;

  convert (seen_doubles (encoding), seen->rgba, babl_format ("R'G'B' double"), color.rgba, 1);
  return color;
}

gboolean
tessera_encoding_has_color (const TesseraEncoding *encoding, const TesseraColor *seen)
{
  gint   step = babl_format_get_bytes_per_pixel (encoding->palette);
  guint8 indices[256 * 2], colors[256][3], wanted[3];

  for (gint i = 0; i < 256 * step; i++)
    indices[i] = i % step ? 255 : i / step;
  for (gint c = 0; c < 3; c++)
    wanted[c] = (guint8) tessera_to_sample (seen->rgba[c], 8);
  convert (encoding->palette, indices, tessera_encoding_format (encoding, (TesseraFormat){ 8, 3 }),
           colors, 256);
  for (gint i = 0; i < 256; i++)
    if (memcmp (colors[i], wanted, 3) == 0)
      return TRUE;
  return FALSE;
}

TesseraColor
tessera_encoding_round (const TesseraEncoding *encoding, const TesseraColor *seen)
{
  gint        depth = tessera_encoding_depth (encoding);
  const Babl *stored
      = babl_format_for (3, encoding->stored, encoding->stored_type, encoding->space);
  TesseraColor rounded = *seen;
  gdouble      held[3];
  union
  {
    guint8  narrow[3];
    guint16 wide[3];
    gfloat  real[3];
  } read;

  if (depth < 32 && encoding->stored == encoding->seen)
    return rounded;
  /* The way back is the very conversion that the picture's pixels go through. */
  convert (seen_doubles (encoding), seen->rgba, stored, held, 1);
  convert (stored, held, tessera_encoding_format (encoding, (TesseraFormat){ depth, 3 }), &read, 1);
  for (gint c = 0; c < 3; c++)
    rounded.rgba[c] = depth == 8    ? read.narrow[c] / 255.0
                      : depth == 16 ? read.wide[c] / 65535.0
                                    : read.real[c];
  return rounded;
}

void
tessera_encoding_linearize (const TesseraEncoding *encoding, gdouble *rgb, gint n)
{
  g_autofree gdouble *seen = g_memdup2 (rgb, sizeof (gdouble) * 3 * n);

  convert (seen_doubles (encoding), seen,
           babl_format_for (3, TESSERA_CURVE_LINEAR, "double", encoding->space), rgb, n);
}

void
tessera_encoding_get_matrix (const TesseraEncoding *encoding, gfloat matrix[9])
{
  static const gfloat primaries[9] = { 1, 0, 0, 0, 1, 0, 0, 0, 1 };
  gfloat              xyz[9];

  convert (babl_format_for (3, TESSERA_CURVE_LINEAR, "float", encoding->space), primaries,
           babl_format_with_space ("CIE XYZ float", encoding->space), xyz, 3);
  for (gint row = 0; row < 3; row++)
    for (gint c = 0; c < 3; c++)
      matrix[row * 3 + c] = xyz[c * 3 + row] / (xyz[row] + xyz[3 + row] + xyz[6 + row]);
}
