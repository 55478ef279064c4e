#include "ops/encoding.h"

#include <string.h>

/* The header is left out of comparisons, since it holds the time at which a profile was made. */
#define ICC_HEADER_BYTES 128

/* babl has room for 100 curves, of which a space may bring three, and crashes when that is full. It
 * also takes longer to find a conversion with each space that it knows.
 */
#define MOST_SPACES 24
/* babl 0.1.98 crashes at about the tenth space, and 0.1.114 does not. */
#define MOST_SPACES_OF_OLD_BABL 6
#define FIRST_NEW_BABL 114

/* babl's lists of spaces and formats have no lock, so this one serves for them and for `shown`. */
static GRecMutex lock;

/* babl keeps a copy of every profile that it is shown, so it sees each once. */
static struct
{
  GHashTable *by_profile;
  GHashTable *spaces;   /* the different ones among those */
  GHashTable *reserved; /* profiles for which room is kept */
} shown;

GRecMutexLocker *
tessera_lock_babl (void)
{
  return g_rec_mutex_locker_new (&lock);
}

static guint
get_most_spaces (void)
{
  gint major, minor, micro;

  babl_get_version (&major, &minor, &micro);
  return major == 0 && minor == 1 && micro < FIRST_NEW_BABL ? MOST_SPACES_OF_OLD_BABL : MOST_SPACES;
}

static GBytes *
get_body (GBytes *profile)
{
  gsize header = MIN (g_bytes_get_size (profile), ICC_HEADER_BYTES);

  return g_bytes_new_from_bytes (profile, header, g_bytes_get_size (profile) - header);
}

static const Babl *
space_of_profile (GBytes *profile)
{
  g_autoptr (GRecMutexLocker) locker  = tessera_lock_babl ();
  g_autoptr (GBytes)          body    = get_body (profile);
  const gchar                *problem = NULL;
  const Babl                 *space;

  if (! shown.by_profile)
    {
      shown.by_profile = g_hash_table_new (g_bytes_hash, g_bytes_equal);
      shown.spaces     = g_hash_table_new (NULL, NULL);
    }
  if (g_hash_table_lookup_extended (shown.by_profile, body, NULL, (gpointer *) &space))
    return space;
  space = babl_space_from_icc (g_bytes_get_data (profile, NULL), (gint) g_bytes_get_size (profile),
                               BABL_ICC_INTENT_RELATIVE_COLORIMETRIC, &problem);
  g_hash_table_insert (shown.by_profile, g_bytes_ref (body), (gpointer) space);
  /* A profile that gives no space may still have brought curves. */
  g_hash_table_add (shown.spaces, space ? (gpointer) space : body);
  return space;
}

gboolean
tessera_encoding_check_room (const TesseraEncoding *encoding, GError **error)
{
  g_autoptr (GRecMutexLocker) locker = tessera_lock_babl ();
  g_autoptr (GBytes)          body   = encoding->profile ? get_body (encoding->profile) : NULL;

  return ! body || ! shown.by_profile || g_hash_table_contains (shown.by_profile, body)
         || g_hash_table_size (shown.spaces) < get_most_spaces ()
         || tessera_fail (
             error,
             _ ("This run has met too many different color profiles to take another. Run the same command again for the files that are left."));
}

gboolean
tessera_encoding_reserve_room (const TesseraEncoding *encoding)
{
  g_autoptr (GRecMutexLocker) locker = tessera_lock_babl ();
  g_autoptr (GBytes)          body   = encoding->profile ? get_body (encoding->profile) : NULL;

  if (! shown.reserved)
    shown.reserved
        = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  if (body && g_hash_table_size (shown.reserved) < get_most_spaces ())
    g_hash_table_add (shown.reserved, g_bytes_ref (body));
  return ! body || g_hash_table_contains (shown.reserved, body);
}

static const Babl *
space_of (const TesseraEncoding *encoding)
{
  static gsize started;
  const Babl  *space;

  if (encoding->space)
    return encoding->space;
  if (g_once_init_enter (&started))
    {
      babl_init ();
      g_once_init_leave (&started, TRUE);
    }
  space = encoding->profile ? space_of_profile (encoding->profile) : NULL;
  return space ? space : babl_space ("sRGB");
}

void
tessera_encoding_find_space (TesseraEncoding *encoding)
{
  if (encoding->profile)
    encoding->space = space_of (encoding);
}

static const gchar *
type_of_depth (gint depth)
{
  return depth == 8 ? "u8" : depth == 16 ? "u16" : "float";
}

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
  return babl_format_for (3, encoding->seen, "double", space_of (encoding));
}

static gboolean
has_linear_curve (const Babl *space)
{
  const Babl *curve = NULL;

  babl_space_get (space, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, &curve, NULL, NULL);
  return curve == babl_trc ("linear");
}

TesseraEncoding
tessera_encoding_new (TesseraFormat format, GBytes *profile)
{
  return (TesseraEncoding){ NULL,
                            TESSERA_CURVE_PROFILE,
                            TESSERA_CURVE_PROFILE,
                            type_of_depth (format.depth),
                            format.channels <= 2,
                            .profile = profile };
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

gdouble
tessera_encoding_get_white (const TesseraEncoding *encoding)
{
  if (encoding->white > 0)
    return encoding->white;
  return strcmp (encoding->stored_type, "u32") == 0
             ? (gdouble) G_MAXUINT32
             : tessera_white (tessera_encoding_depth (encoding));
}

static const Babl *
stored_format (const TesseraEncoding *encoding, gint channels)
{
  return babl_format_for (channels, encoding->stored, encoding->stored_type, space_of (encoding));
}

const Babl *
tessera_encoding_format (const TesseraEncoding *encoding, TesseraFormat format)
{
  g_autoptr (GRecMutexLocker) locker = tessera_lock_babl ();

  return babl_format_for (format.channels, encoding->seen, type_of_depth (format.depth),
                          space_of (encoding));
}

TesseraColor
tessera_encoding_convert (const TesseraEncoding *encoding, const TesseraColor *color)
{
  g_autoptr (GRecMutexLocker) locker = tessera_lock_babl ();
  const Babl                 *own    = seen_doubles (encoding);
  const Babl                 *srgb   = babl_format ("R'G'B' double");
  TesseraColor                seen   = *color;

  if (encoding->gray)
    {
      convert (srgb, color->rgba,
               babl_format_for (1, encoding->seen, "double", space_of (encoding)), seen.rgba, 1);
      seen.rgba[1] = seen.rgba[2] = seen.rgba[0];
    }
  else if (own != srgb)
    convert (srgb, color->rgba, own, seen.rgba, 1);
  tessera_color_snap (&seen);
  return seen;
}

TesseraColor
tessera_encoding_to_srgb (const TesseraEncoding *encoding, const TesseraColor *seen)
{
  g_autoptr (GRecMutexLocker) locker = tessera_lock_babl ();
  const Babl                 *own    = seen_doubles (encoding);
  TesseraColor                color  = *seen;

  convert (own, seen->rgba, babl_format ("R'G'B' double"), color.rgba, 1);
  return color;
}

gboolean
tessera_encoding_has_color (const TesseraEncoding *encoding, const TesseraColor *seen)
{
  g_autoptr (GRecMutexLocker) locker = tessera_lock_babl ();
  gint                        step   = babl_format_get_bytes_per_pixel (encoding->palette);
  guint8                      indices[256 * 2], colors[256][3], wanted[3];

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
  g_autoptr (GRecMutexLocker) locker = tessera_lock_babl ();
  gint                        depth  = tessera_encoding_depth (encoding);
  const Babl                 *stored;
  TesseraColor                rounded = *seen;
  gdouble                     held[3];
  union
  {
    guint8  narrow[3];
    guint16 wide[3];
    gfloat  real[3];
  } read;

  if (depth < 32 && encoding->stored == encoding->seen)
    return rounded;
  stored = stored_format (encoding, 3);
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
  g_autoptr (GRecMutexLocker) locker = tessera_lock_babl ();
  g_autofree gdouble         *seen   = g_memdup2 (rgb, sizeof (gdouble) * 3 * n);

  convert (seen_doubles (encoding), seen,
           babl_format_for (3, TESSERA_CURVE_LINEAR, "double", space_of (encoding)), rgb, n);
}

void
tessera_encoding_get_matrix (const TesseraEncoding *encoding, gfloat matrix[9])
{
  g_autoptr (GRecMutexLocker) locker = tessera_lock_babl ();
  /* In floats, babl's last digit depends on the processor. */
  static const gdouble primaries[9] = { 1, 0, 0, 0, 1, 0, 0, 0, 1 };
  const Babl *own = babl_format_for (3, TESSERA_CURVE_LINEAR, "double", space_of (encoding));
  const Babl *cie
      = babl_format_new (babl_model ("CIE XYZ"), babl_type ("double"), babl_component ("CIE X"),
                         babl_component ("CIE Y"), babl_component ("CIE Z"), NULL);
  gdouble in_srgb[9], xyz[9];

  /* babl's search for a way straight to XYZ takes twice as long with each space that it knows. */
  convert (own, primaries, babl_format ("RGB double"), in_srgb, 3);
  convert (babl_format ("RGB double"), in_srgb, cie, xyz, 3);
  for (gint row = 0; row < 3; row++)
    for (gint c = 0; c < 3; c++)
      matrix[row * 3 + c] = (gfloat) (xyz[c * 3 + row] / (xyz[row] + xyz[3 + row] + xyz[6 + row]));
}

void
tessera_label_pack (TesseraNumbers packing, gdouble number, guint16 rgb[3])
{
  /* Adding 0 makes one number of the two zeros. */
  guint64 bits = packing == TESSERA_NUMBERS_PACKED_WHOLE
                     ? (guint64) (gint64) number
                     : tessera_float_to_bits ((gfloat) number + 0.0f);

  rgb[0] = (guint16) (bits ^ bits >> 32);
  rgb[1] = (guint16) (bits ^ bits >> 16);
  rgb[2] = (guint16) bits;
}

gdouble
tessera_label_unpack (TesseraNumbers packing, const guint16 rgb[3])
{
  guint32 low = (guint32) (rgb[1] ^ rgb[2]) << 16 | rgb[2];

  return packing == TESSERA_NUMBERS_PACKED_WHOLE ? (gint16) (rgb[0] ^ rgb[2]) * 4294967296.0 + low
                                                 : tessera_bits_to_float (low);
}
