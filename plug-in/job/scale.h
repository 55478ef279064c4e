/* How large a picture's pixels really are. */
#pragma once

#include "base/notices.h"
#include "job/shown-cells.h"
#include "params/settings.h"

#define TESSERA_CM_PER_INCH 2.54
/* As a pixel-size, this takes the scale from the picture's resolution.  Nothing else does, since
 * microscopes, cameras and GIMP all fill that with placeholders.
 */
#define TESSERA_BY_RESOLUTION "resolution"
#define TESSERA_PIXEL_SIZE "pixel-size"

typedef enum
{
  TESSERA_SCALE_NONE,
  TESSERA_SCALE_RESOLUTION,
  TESSERA_SCALE_FILE,  /* a calibration */
  TESSERA_SCALE_IMAGE, /* what Set Scale stored */
  TESSERA_SCALE_ARGUMENT
} TesseraScaleOrigin;

typedef struct
{
  TesseraScaleOrigin origin;
  gdouble            x, y;   /* pixels per cm, unless there is no scale */
  TesseraSentence    reason; /* why a calibration gives no scale; otherwise empty */
  gboolean is_lost; /* there was one that no longer holds, so measuring without it is an error */
} TesseraScale;

/* All that a picture says of its size. */
typedef struct
{
  TesseraScale own, resolution;         /* as they were read; either may be none */
  gint         read_width, read_height; /* its size then, if it has been resampled since */
  gdouble      x_ppi, y_ppi;            /* of an open image, whatever its scale; or 0 */
} TesseraScales;

/* From pixels in a length of `cm`.  Numbers that could give no area are no scale. */
TesseraScale tessera_scale_new (TesseraScaleOrigin origin, gdouble x, gdouble y, gdouble cm);
/* No scale, for a reason that the user should hear.  Takes what tessera_sentence_new () takes. */
#define tessera_scale_refused(...) ((TesseraScale){ .reason = tessera_sentence_new (__VA_ARGS__) })
/* The scale of the same picture on its side. */
TesseraScale tessera_scale_transpose (TesseraScale scale);
/* As the column scale_from has it. */
const gchar *tessera_scale_get_origin_name (const TesseraScale *scale);

/* Which of nm, um, mm, m and km suits the side of a pixel, from 0. */
gint tessera_scale_choose_unit (const TesseraScale *scale);
/* The side of a pixel, as people read it. */
gchar *tessera_scale_show (const TesseraScale *scale);

/* A sentence with that, and where it comes from. */
gchar *tessera_scale_explain (const TesseraScale *scale);

/* clang-format off */
#define TESSERA_LENGTH_CHOICES                                                                \
  { "nm", N_ ("Nanometers") }, { "um", N_ ("Micrometers") }, { "mm", N_ ("Millimeters") },    \
  { "cm", N_ ("Centimeters") }, { "m", N_ ("Meters") }, { "km", N_ ("Kilometers") },          \
  { "in", N_ ("Inches") }
/* clang-format on */

/* The centimetres in a unit of length, however it is usually spelt; 0 if it is none. */
gdouble tessera_length_unit_to_cm (const gchar *name);

/* For filters that measure. */

typedef struct
{
  gdouble pixels_per_cm;
  gchar  *pixel_size;
  gint    unit;
} TesseraScaleSettings;

extern const TesseraChoice tessera_units[];

#define TESSERA_UNIT "unit"
/* Whether a unit is "auto": the one that suits the picture's scale, or pixels if there is none. */
gboolean tessera_unit_is_auto (gint unit);

/* clang-format off */
#define TESSERA_UNIT_COLUMN(offset) { "unit", TESSERA_COLUMN_TEXT, offset, N_ ("Unit"), .is_unit = TRUE }
/* clang-format on */

/* In these, `at` is the offset of the TesseraScaleSettings in the filter's settings. */

/* clang-format off */
#define TESSERA_PIXELS_PER_CM_PARAM(at)                                                          \
  { "pixels-per-cm", TESSERA_PARAM_DOUBLE, (at) + offsetof (TesseraScaleSettings, pixels_per_cm), \
    "0", N_ ("Pi_xels per cm"), N_ ("The scale for sizes and areas. With 0, the picture's own scale is used."), 0, 1e12,  \
    .decimals = 4, .advanced = TRUE, .is_scale = TRUE }

#define TESSERA_PIXEL_SIZE_PARAM(at, previous)                                                   \
  { TESSERA_PIXEL_SIZE, TESSERA_PARAM_STRING, (at) + offsetof (TesseraScaleSettings, pixel_size), "",  \
    N_ ("Pixel si_ze"),                                                                          \
    N_ ("The size of one pixel, such as 0.325um. For a ruler on which 20 cm take 1260 pixels, write 20cm/1260. For a flatbed scan, write resolution."), \
    .follows = (previous), .hint = N_ ("the picture's own, or such as 0.5um"), .is_scale = TRUE }

#define TESSERA_PIXEL_SIZE_PARAMS(at, previous)                                                  \
  TESSERA_PIXEL_SIZE_PARAM (at, previous),                                                       \
  { TESSERA_UNIT, TESSERA_PARAM_CHOICE, (at) + offsetof (TesseraScaleSettings, unit), "cm",            \
    N_ ("Unit"), N_ ("The unit of lengths. Areas are in the square of this unit. Tessera can also choose a unit that suits the scale."), .choices = tessera_units,  \
    .follows = "pixel-size" }
/* clang-format on */

/* The scale that the settings give, which may be none.  If they ask for the picture's resolution,
 * it has that origin and no numbers.
 */
gboolean tessera_scale_from_settings (const TesseraScaleSettings *settings,
                                      TesseraScale               *scale,
                                      GError                    **error);

/* Whether a filter's settings could give a scale, and do not. */
gboolean tessera_settings_lack_scale (const TesseraSettings *settings);
/* Whether they ask for the picture's resolution. */
gboolean tessera_settings_take_resolution (const TesseraSettings *settings);
/* As tessera_scale_from_settings (), for the settings of any filter. */
TesseraScale tessera_settings_get_scale (const TesseraSettings *settings);
/* Pixels that are not square get the square that has their area. */
void tessera_settings_give_scale (TesseraSettings *settings, const TesseraScale *scale);

/* What a job measures with. */
typedef struct
{
  TesseraScale scale;                     /* of the pixels that the job sees */
  const gchar *unit;                      /* its name, which is px if there is no scale */
  gdouble      pixel_area;                /* in its square */
  gdouble      pixel_width, pixel_height; /* in it; in metres, beside hectares */
} TesseraRuler;

/* Chooses between the settings, which have been checked, and the picture's own
 * scale.  Fails if they ask for real sizes, and there is no scale.
 */
gboolean tessera_job_get_ruler (TesseraJob                 *job,
                                const TesseraScaleSettings *settings,
                                TesseraRuler               *ruler,
                                GError                    **error);
