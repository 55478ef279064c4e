#include "files/pictures/instruments.h"

#include <math.h>
#include <string.h>

enum
{
  TAG_METAMORPH_PLANES = 33629,
  TAG_ZEISS_SEM        = 34118,
  TAG_LSM              = 34412,
  TAG_FEI              = 34682
};

/* Where Zeiss's LSM record has the picture's size, and a voxel's sides in metres. */
#define LSM_SIZE_AT 8
#define LSM_SIDES_AT 40
/* A Zeiss SEM states the pixel of a picture with this width, whichever width it then saves. */
#define ZEISS_WIDTH 1024

/* Instruments write these tags as text or as bytes. */
static gchar *
get_text (const TesseraTiff *tiff, guint32 tag)
{
  static const TIFFDataType types[] = { TIFF_ASCII, TIFF_BYTE, TIFF_UNDEFINED };
  guint32                   length;

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      const gchar *text = tessera_tiff_get_values (tiff, tag, types[i], &length);

      if (text)
        return g_strndup (text, length);
    }
  return NULL;
}

/* FEI and Thermo Fisher.  A bar with the settings may be under the picture. */
static gboolean
calibrate_by_fei (const TesseraTiff *tiff, guint64 width, guint64 height, TesseraScale *scale)
{
  g_autofree gchar *text = get_text (tiff, TAG_FEI);
  gdouble           side = text ? tessera_description_find_number (text, "PixelWidth=", 0) : 0;

  if (side == 0)
    return FALSE;
  if (tessera_description_find_number (text, "ResolutionX=", (gdouble) width) != (gdouble) width
      || tessera_description_find_number (text, "ResolutionY=", 0) > (gdouble) height)
    *scale = tessera_scale_of_another_size ();
  else
    *scale = tessera_scale_from_sides (
        side, "m", tessera_description_find_number (text, "PixelHeight=", side), "m");
  return TRUE;
}

/* The centimetres of a line such as "Width = 5.965 um", or 0. */
static gdouble
find_zeiss_length (const gchar *text, const gchar *start)
{
  g_autofree gchar *line = tessera_description_find (text, start);
  gchar            *unit;
  gdouble           number = line ? g_ascii_strtod (line, &unit) : 0;

  return line ? number * tessera_length_unit_to_cm (g_strstrip (unit)) : 0;
}

static gboolean
calibrate_by_zeiss_sem (const TesseraTiff *tiff, guint64 width, guint64 height, TesseraScale *scale)
{
  g_autofree gchar *text  = get_text (tiff, TAG_ZEISS_SEM);
  g_auto (GStrv)    lines = g_strsplit (text ? text : "", "\n", 5);
  gdouble           across, down, exact, stored, pixels;

  if (! text)
    return FALSE;
  across = find_zeiss_length (text, "Width =");
  across = across > 0 ? across : ZEISS_WIDTH * find_zeiss_length (text, "Pixel Size =");
  down   = find_zeiss_length (text, "Height =");
  /* The fourth line has the same pixel size in metres, with more digits. */
  exact = g_strv_length (lines) > 3 ? 100 * ZEISS_WIDTH * g_ascii_strtod (lines[3], NULL) : 0;
  if (fabs (exact / across - 1) < 2e-3)
    across = exact;
  stored = tessera_description_find_number (text, "Store resolution =", (gdouble) width);
  pixels = (gdouble) width / across;
  if (across > 0
      && (stored != (gdouble) width
          || (down > 0 && fabs (down * pixels / (gdouble) height - 1) > 0.01)))
    *scale = tessera_scale_of_another_size ();
  else
    *scale = tessera_scale_from_calibration (pixels, pixels);
  return TRUE;
}

static gboolean
calibrate_by_lsm (const TesseraTiff *tiff, guint64 width, guint64 height, TesseraScale *scale)
{
  guint32       length, size[2];
  const guint8 *record = tessera_tiff_get_values (tiff, TAG_LSM, TIFF_BYTE, &length);
  union
  {
    guint64 bits;
    gdouble metres;
  } sides[2];

  if (length < LSM_SIDES_AT + sizeof sides)
    return FALSE;
  memcpy (size, record + LSM_SIZE_AT, sizeof size);
  memcpy (sides, record + LSM_SIDES_AT, sizeof sides);
  for (gint i = 0; i < 2; i++)
    sides[i].bits = GUINT64_FROM_LE (sides[i].bits);
  *scale = GUINT32_FROM_LE (size[0]) == width && GUINT32_FROM_LE (size[1]) == height
               ? tessera_scale_from_sides (sides[0].metres, "m", sides[1].metres, "m")
               : tessera_scale_of_another_size ();
  return TRUE;
}

/* The description tells the slide's history, the latest step first.  A step that shrinks it has an
 * arrow, and leaves the stated size of a pixel as it was.
 */
static gboolean
calibrate_by_aperio (const TesseraTiff *tiff, guint64 width, guint64 height, TesseraScale *scale)
{
  const gchar      *text = tessera_tiff_get_text (tiff, TIFFTAG_IMAGEDESCRIPTION);
  const gchar      *side = tessera_is_aperio (tiff) ? strstr (text, "|MPP =") : NULL;
  g_autofree gchar *step = g_strndup (text, strcspn (text, ";|"));
  g_autofree gchar *size = g_strdup_printf ("\\b%.0fx%.0f\\b", (gdouble) width, (gdouble) height);
  gdouble           microns = side ? g_ascii_strtod (side + strlen ("|MPP ="), NULL) : 0;

  if (! side)
    return FALSE;
  *scale = strstr (step, "->") || ! g_regex_match_simple (size, step, G_REGEX_RAW, 0)
               ? tessera_scale_of_another_size ()
               : tessera_scale_from_sides (microns, "um", microns, "um");
  return TRUE;
}

gboolean
tessera_calibrate_by_instrument (const TesseraTiff *tiff,
                                 guint64            width,
                                 guint64            height,
                                 TesseraScale      *scale)
{
  return calibrate_by_fei (tiff, width, height, scale)
         || calibrate_by_zeiss_sem (tiff, width, height, scale)
         || calibrate_by_lsm (tiff, width, height, scale)
         || calibrate_by_aperio (tiff, width, height, scale);
}

gboolean
tessera_is_lsm (const TesseraTiff *tiff)
{
  guint32 length;

  return tessera_tiff_get_values (tiff, TAG_LSM, TIFF_BYTE, &length) != NULL;
}

gboolean
tessera_is_aperio (const TesseraTiff *tiff)
{
  return g_str_has_prefix (tessera_tiff_get_text (tiff, TIFFTAG_IMAGEDESCRIPTION), "Aperio ");
}

guint
tessera_metamorph_count_planes (const TesseraTiff *tiff)
{
  guint32 planes;

  tessera_tiff_get_values (tiff, TAG_METAMORPH_PLANES, TIFF_RATIONAL, &planes);
  return planes;
}
