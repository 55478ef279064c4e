/* Colours as users give them, and as a picture's pixels hold them. */
#pragma once

#include <babl/babl.h>

#include "compute/surface.h"

/* Non-linear sRGB, from 0 to 1.  Only gradients use the alpha. */
typedef struct
{
  gdouble rgba[4];
} TesseraColor;

/* What the engine asks of the program around it.  Each call returns FALSE for
 * a name that it does not know; arrays are of TesseraColor.
 */
typedef struct
{
  gboolean (*parse_css) (const gchar *text, TesseraColor *color);
  gboolean (*append_palette) (const gchar *name, GArray *colors);
  /* `ink` and `paper` stand in for the foreground and the background. */
  gboolean (*sample_gradient) (const gchar        *name,
                               const TesseraColor *ink,
                               const TesseraColor *paper,
                               GArray             *samples);
} TesseraHost;

/* Takes #rgb, #rrggbb and #rrrrggggbbbb itself, and asks the host the rest. */
gboolean tessera_color_parse (const gchar *text, const TesseraHost *host, TesseraColor *color);
/* #rrggbb, or #rrrrggggbbbb for a colour that needs it. */
gchar *tessera_color_to_text (const TesseraColor *color);
/* Takes off the error that a trip through linear light leaves on an 8-bit colour. */
void tessera_color_snap (TesseraColor *color);

typedef enum
{
  TESSERA_CURVE_LINEAR,
  TESSERA_CURVE_PROFILE, /* babl's R'G'B' */
  TESSERA_CURVE_SRGB     /* babl's R~G~B~ */
} TesseraCurve;

/* What a picture's numbers mean. */
typedef struct
{
  const Babl  *space;
  TesseraCurve seen;        /* in the values that filters get */
  TesseraCurve stored;      /* in the picture itself */
  const gchar *stored_type; /* babl's name for its precision */
  gboolean     gray;
  const Babl  *palette; /* the format of an indexed picture, or NULL */
} TesseraEncoding;

/* How filters see a picture that is kept in `format`. */
TesseraEncoding tessera_encoding_of (const Babl *format, gboolean as_stored);
/* The depth at which that picture is computed. */
gint tessera_encoding_depth (const TesseraEncoding *encoding);
/* The format in which pixels reach filters and leave them. */
const Babl *tessera_encoding_format (const TesseraEncoding *encoding, TesseraFormat format);

/* An sRGB colour as filters see it once it is painted in the picture. */
TesseraColor tessera_encoding_convert (const TesseraEncoding *encoding, const TesseraColor *color);
/* The inverse of that conversion. */
TesseraColor tessera_encoding_to_srgb (const TesseraEncoding *encoding, const TesseraColor *seen);
/* Whether an indexed picture has this colour, as seen, in its colour map. */
gboolean tessera_encoding_has_color (const TesseraEncoding *encoding, const TesseraColor *seen);
/* What is seen of a colour once the picture's precision has held it. */
TesseraColor tessera_encoding_round (const TesseraEncoding *encoding, const TesseraColor *seen);
/* Turns `n` RGB triples, as seen, into linear light. */
void tessera_encoding_linearize (const TesseraEncoding *encoding, gdouble *rgb, gint n);
/* The matrix from linear RGB to XYZ, scaled so that white is 1, 1, 1. */
void tessera_encoding_get_matrix (const TesseraEncoding *encoding, gfloat matrix[9]);

/* The value of white: 255, 65535 or 1. */
gint tessera_white (gint depth);
/* A fraction of white as a sample of that depth. */
gfloat tessera_to_sample (gdouble fraction, gint depth);
