/* Colours as a picture's pixels hold them. */
#pragma once

#include <babl/babl.h>

#include "compute/surface.h"
#include "params/color.h"

typedef enum
{
  TESSERA_CURVE_LINEAR,
  TESSERA_CURVE_PROFILE, /* babl's R'G'B' */
  TESSERA_CURVE_SRGB     /* babl's R~G~B~ */
} TesseraCurve;

/* How a picture's numbers stand to those of its file. */
typedef enum
{
  TESSERA_NUMBERS_OWN,
  TESSERA_NUMBERS_RESCALED,     /* GIMP has changed them */
  TESSERA_NUMBERS_PACKED_WHOLE, /* these two are made by tessera_label_pack () */
  TESSERA_NUMBERS_PACKED_REAL
} TesseraNumbers;

/* A colour of 16 bits for a number of any size or sign, so that a census can tell them all apart.
 * The whole numbers from 0 to 65535 get their own greys.
 */
void    tessera_label_pack (TesseraNumbers packing, gdouble number, guint16 rgb[3]);
gdouble tessera_label_unpack (TesseraNumbers packing, const guint16 rgb[3]);
/* Whole numbers up to this size can be packed as such. */
#define TESSERA_FARTHEST_LABEL 1e14

/* What a picture's numbers mean. */
typedef struct
{
  const Babl    *space;       /* NULL for that of `profile` */
  TesseraCurve   seen;        /* in the values that filters get */
  TesseraCurve   stored;      /* in the picture itself */
  const gchar   *stored_type; /* babl's name for its precision */
  gboolean       gray;
  const Babl    *palette; /* the format of an indexed picture, or NULL */
  gdouble        white;   /* the picture's own number for white, or 0 if it is that of its type */
  GBytes        *profile; /* ICC, borrowed; NULL for sRGB */
  TesseraNumbers numbers;
} TesseraEncoding;

/* Of pixels that come from a file.  Counting them needs no babl, which takes
 * longer to start than a small picture does to count.
 */
TesseraEncoding tessera_encoding_new (TesseraFormat format, GBytes *profile);
/* How filters see a picture that is kept in `format`. */
TesseraEncoding tessera_encoding_of (const Babl *format, gboolean as_stored);
/* The depth at which that picture is computed. */
gint tessera_encoding_depth (const TesseraEncoding *encoding);
/* The number that is white in the picture itself: 255, 65535, 1 for floats, and so on. */
gdouble tessera_encoding_get_white (const TesseraEncoding *encoding);
/* Looks its profile up now, so that another thread may then use it. */
void tessera_encoding_find_space (TesseraEncoding *encoding);
/* Fails if babl has been shown so many profiles that it could not take this one. */
gboolean tessera_encoding_check_room (const TesseraEncoding *encoding, GError **error);
/* Whether there is room for it, whatever the other threads that ask this may show babl meanwhile.
 */
gboolean tessera_encoding_reserve_room (const TesseraEncoding *encoding);
/* For calls to babl from elsewhere.  The functions here take it themselves. */
GRecMutexLocker *tessera_lock_babl (void);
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
