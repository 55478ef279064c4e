#include "job/scale.h"

#include <math.h>
#include <string.h>

#include "job/job.h"

/* Outside these, an area can leave the range of a double. */
#define LEAST_PIXELS_PER_CM 1e-100
#define MOST_PIXELS_PER_CM 1e100
#define HECTARES_PER_CM2 1e-8

const TesseraChoice tessera_units[] = {
  { "px", N_ ("Pixels") },
  TESSERA_LENGTH_CHOICES,
  { "ha", N_ ("Hectares") },
  { "auto", N_ ("To suit the scale") },
  { NULL },
};

/* As tessera_scale_choose_unit () counts them. */
static const gchar *const metric_units[] = { "nm", "um", "mm", "m", "km" };

/* ImageJ writes µ and Å as Java's escapes. */
static const struct
{
  const gchar *names;
  gdouble      cm;
} lengths[] = {
  { " pm picometer picometre ", 1e-10 },
  { " \u00c5 \u212b \\u00C5 \\u212B angstrom ", 1e-8 },
  { " nm nanometer nanometre ", 1e-7 },
  { " um \u00b5m \u03bcm \\u00B5m \\u03BCm micron micrometer micrometre ", 1e-4 },
  { " mm millimeter millimetre ", 0.1 },
  { " cm centimeter centimetre ", 1 },
  { " m meter metre ", 100 },
  { " km kilometer kilometre ", 1e5 },
  { " in inch inches ", TESSERA_CM_PER_INCH },
  { " ft foot feet ", 12 * TESSERA_CM_PER_INCH },
};

gdouble
tessera_length_unit_to_cm (const gchar *name)
{
  /* A symbol's case matters, as Mm is not mm.  A word may have capitals, or be a plural. */
  gboolean          is_word  = strlen (name) > 3 && g_ascii_isalpha (*name);
  g_autofree gchar *plain    = is_word ? g_ascii_strdown (name, -1) : g_strdup (name);
  g_autofree gchar *spaced   = g_strconcat (" ", plain, " ", NULL);
  g_autofree gchar *singular = g_strdup (spaced);

  if (is_word && g_str_has_suffix (plain, "s"))
    g_strlcpy (singular + strlen (plain), " ", 2);
  for (gsize i = 0; i < G_N_ELEMENTS (lengths) && ! strchr (name, ' '); i++)
    if (strstr (lengths[i].names, spaced) || strstr (lengths[i].names, singular))
      return lengths[i].cm;
  return 0;
}

TesseraScale
tessera_scale_new (TesseraScaleOrigin origin, gdouble x, gdouble y, gdouble cm)
{
  TesseraScale scale = { origin, x / cm, y / cm };

  if (scale.x >= LEAST_PIXELS_PER_CM && scale.y >= LEAST_PIXELS_PER_CM
      && scale.x <= MOST_PIXELS_PER_CM && scale.y <= MOST_PIXELS_PER_CM)
    return scale;
  return (TesseraScale){ TESSERA_SCALE_NONE };
}

TesseraScale
tessera_scale_transpose (TesseraScale scale)
{
  gdouble x = scale.x;

  scale.x = scale.y;
  scale.y = x;
  return scale;
}

const gchar *
tessera_scale_get_origin_name (const TesseraScale *scale)
{
  static const gchar *const names[] = { "none", "resolution", "file", "image", "argument" };

  return names[scale->origin];
}

static TesseraScale
parse_pixel_size (const gchar *text)
{
#define NUMBER "((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)"
  g_auto (GStrv) parts = g_regex_split_simple ("^\\s*" NUMBER "\\s*([^\\s/]+)\\s*(?:/\\s*" NUMBER
                                               "\\s*(?:px|pixels)?\\s*)?$",
                                               text, G_REGEX_RAW, 0);
  guint          n     = g_strv_length (parts);
  gdouble        pixels;

  if (g_ascii_strcasecmp (text, TESSERA_BY_RESOLUTION) == 0)
    return (TesseraScale){ TESSERA_SCALE_RESOLUTION };
  /* The groups stand between the empty texts before and after the match. */
  if (n < 3)
    return (TesseraScale){ TESSERA_SCALE_NONE };
  pixels = n > 3 && *parts[3] ? g_ascii_strtod (parts[3], NULL) : 1;
  return tessera_scale_new (TESSERA_SCALE_ARGUMENT, pixels, pixels,
                            g_ascii_strtod (parts[1], NULL) * tessera_length_unit_to_cm (parts[2]));
}

gboolean
tessera_scale_from_settings (const TesseraScaleSettings *settings,
                             TesseraScale               *scale,
                             GError                    **error)
{
  gdouble given = settings->pixels_per_cm;

  if (given > 0 && *settings->pixel_size)
    return tessera_refuse (error,
                           _ ("pixel-size and pixels-per-cm both give the scale. Give only one."));
  if (g_regex_match_simple ("/\\s*[1-9]\\d{0,2}[.,]\\d{3}(?![\\deE])", settings->pixel_size,
                            G_REGEX_RAW, 0))
    return tessera_refuse (
        error,
        _ ("The pixel-size '%s' is ambiguous: its last three digits may be thousands or decimals. Write thousands without a separator, as in 20cm/1260, and decimals with two or four digits."),
        settings->pixel_size);
  *scale = *settings->pixel_size ? parse_pixel_size (settings->pixel_size)
                                 : tessera_scale_new (TESSERA_SCALE_ARGUMENT, given, given, 1);
  if (scale->origin == TESSERA_SCALE_NONE && given > 0)
    return tessera_refuse (
        error, _ ("pixels-per-cm is too small to give an area: the minimum is 1e-100."));
  if (scale->origin == TESSERA_SCALE_NONE && *settings->pixel_size)
    return tessera_refuse (
        error,
        _ ("'%s' is not a pixel-size. Write a length with a decimal point and one of nm, um, mm, cm, m, km and in, as in 0.325um or 20cm/1260. For a flatbed scan, write resolution."),
        settings->pixel_size);
  return TRUE;
}

gboolean
tessera_settings_lack_scale (const TesseraSettings *settings)
{
  return tessera_settings_find (settings, "pixel-size")
         && ! *TESSERA_NAMED_VALUE (gchar *, settings, "pixel-size")
         && TESSERA_NAMED_VALUE (gdouble, settings, "pixels-per-cm") == 0;
}

TesseraScale
tessera_settings_get_scale (const TesseraSettings *settings)
{
  TesseraScale scale = { TESSERA_SCALE_NONE };

  /* The scale's settings begin with this one. */
  if (tessera_settings_find (settings, "pixel-size"))
    tessera_scale_from_settings (
        &TESSERA_NAMED_VALUE (TesseraScaleSettings, settings, "pixels-per-cm"), &scale, NULL);
  return scale;
}

gboolean
tessera_settings_take_resolution (const TesseraSettings *settings)
{
  return tessera_settings_get_scale (settings).origin == TESSERA_SCALE_RESOLUTION;
}

void
tessera_settings_give_scale (TesseraSettings *settings, const TesseraScale *scale)
{
  TESSERA_NAMED_VALUE (gdouble, settings, "pixels-per-cm")
      = scale->x == scale->y ? scale->x : sqrt (scale->x * scale->y);
}

gboolean
tessera_unit_is_auto (gint unit)
{
  return strcmp (tessera_units[unit].name, "auto") == 0;
}

gint
tessera_scale_choose_unit (const TesseraScale *scale)
{
  return (gint) CLAMP (floor (log10 (1e7 / scale->x) / 3 + 0.34), 0, 4);
}

gchar *
tessera_scale_show (const TesseraScale *scale)
{
  const gchar *unit = tessera_length_unit_show (metric_units[tessera_scale_choose_unit (scale)]);
  gdouble      cm   = tessera_length_unit_to_cm (unit);

  if (fabs (scale->x / scale->y - 1) < 1e-6)
    return g_strdup_printf ("%.5g %s", 1 / (scale->x * cm), unit);
  return g_strdup_printf ("%.5g × %.5g %s", 1 / (scale->x * cm), 1 / (scale->y * cm), unit);
}

gchar *
tessera_scale_explain (const TesseraScale *scale)
{
  g_autofree gchar *side = scale->origin == TESSERA_SCALE_NONE ? NULL : tessera_scale_show (scale);

  switch (scale->origin)
    {
    case TESSERA_SCALE_RESOLUTION:
      return g_strdup_printf (_ ("A pixel is %s, by the image's resolution of %.4g ppi."), side,
                              scale->x * TESSERA_CM_PER_INCH);
    case TESSERA_SCALE_FILE:
      return g_strdup_printf (_ ("A pixel is %s, by the file's calibration."), side);
    case TESSERA_SCALE_IMAGE:
      return g_strdup_printf (_ ("A pixel is %s, by Set Scale."), side);
    case TESSERA_SCALE_ARGUMENT:
      return g_strdup_printf (_ ("A pixel is %s, as given here."), side);
    default:
      return g_strdup (_ ("There is no scale, so sizes are in pixels."));
    }
}

/* For a job that has no scale.  Centimetres are the default, and so do not ask for one. */
static gboolean
allow_pixels (TesseraJob *job, const gchar *unit, GError **error)
{
  const TesseraSentence *reason = &job->scales.own.reason;

  if (job->scales.own.is_lost)
    return tessera_fail (error, "%s", reason->shown);
  if (strcmp (unit, "cm") != 0 && strcmp (unit, "auto") != 0)
    return tessera_fail (
        error,
        _ ("%s Sizes in %s need a scale. Give a pixel-size such as 0.5um, or pixel-size=resolution for a flatbed scan; in GIMP you can also use Set Scale."),
        reason->shown ? reason->shown : _ ("The picture states no scale."), unit);
  if (reason->shown)
    tessera_notices_put (&job->notices, (TesseraNotice){ *reason, TESSERA_NOTICE_GENERAL });
  else if (job->scales.resolution.origin != TESSERA_SCALE_NONE)
    tessera_notices_add (
        &job->notices, HINT,
        N_ ("The picture states no scale, so sizes are in pixels. It has a resolution, which is right only for a flatbed scan: to use that, give pixel-size=resolution."));
  else
    tessera_notices_add (
        &job->notices, HINT,
        N_ ("The picture states no scale, so sizes are in pixels. For real sizes, give pixel-size."));
  return TRUE;
}

/* What is measured is many pixels across, so this is the largest unit of up to a hundred pixels. */
static const gchar *
choose_unit_for_objects (const TesseraScale *scale)
{
  return metric_units[(gint) CLAMP (floor (log10 (1e7 / scale->x * 100) / 3), 0, 4)];
}

gboolean
tessera_job_get_ruler (TesseraJob                 *job,
                       const TesseraScaleSettings *settings,
                       TesseraRuler               *ruler,
                       GError                    **error)
{
  const gchar  *unit      = tessera_units[settings->unit].name;
  gboolean      in_pixels = strcmp (unit, "px") == 0;
  TesseraScale *scale     = &ruler->scale;

  *ruler = (TesseraRuler){ .unit = "px", .pixel_area = 1, .pixel_width = 1, .pixel_height = 1 };
  tessera_scale_from_settings (settings, scale, NULL);
  if (scale->origin == TESSERA_SCALE_RESOLUTION
      && job->scales.resolution.origin == TESSERA_SCALE_NONE)
    return tessera_fail (
        error,
        _ ("The picture's file states no resolution. Give its pixel-size, such as 1in/300 for a scan at 300 ppi."));
  if (scale->origin != TESSERA_SCALE_ARGUMENT)
    *scale = scale->origin == TESSERA_SCALE_RESOLUTION ? job->scales.resolution : job->scales.own;
  if (scale->origin == TESSERA_SCALE_NONE && ! in_pixels && ! allow_pixels (job, unit, error))
    return FALSE;
  job->results.scale = tessera_scale_explain (scale);
  if (job->scales.read_width > 0)
    {
      scale->x = scale->x * job->source.area.width / job->scales.read_width;
      scale->y = scale->y * job->source.area.height / job->scales.read_height;
    }

  if (! in_pixels && scale->origin != TESSERA_SCALE_NONE)
    {
      gdouble cm;

      ruler->unit = tessera_unit_is_auto (settings->unit) ? choose_unit_for_objects (scale) : unit;
      cm          = tessera_length_unit_to_cm (ruler->unit);
      ruler->pixel_area   = (cm > 0 ? 1 / (cm * cm) : HECTARES_PER_CM2) / (scale->x * scale->y);
      cm                  = cm > 0 ? cm : tessera_length_unit_to_cm ("m");
      ruler->pixel_width  = 1 / (scale->x * cm);
      ruler->pixel_height = 1 / (scale->y * cm);
    }
  job->results.ruler = *ruler;
  return TRUE;
}
