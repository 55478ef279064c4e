#include "files/pictures/calibration.h"

#include <string.h>

TesseraScale
tessera_scale_from_resolution (const TesseraResolution *resolution)
{
  return tessera_scale_new (TESSERA_SCALE_RESOLUTION, resolution->x, resolution->y, resolution->cm);
}

TesseraScale
tessera_scale_from_calibration (gdouble x, gdouble y)
{
  TesseraScale scale = tessera_scale_new (TESSERA_SCALE_FILE, x, y, 1);

  return scale.origin != TESSERA_SCALE_NONE
             ? scale
             : tessera_scale_refused (N_ ("The picture's calibration gives its pixels no size."));
}

TesseraScale
tessera_scale_from_sides (gdouble      width,
                          const gchar *width_unit,
                          gdouble      height,
                          const gchar *height_unit)
{
  gdouble across = tessera_length_unit_to_cm (width_unit),
          down   = tessera_length_unit_to_cm (height_unit);

  if (across == 0 || down == 0)
    return tessera_scale_refused (
        N_ ("The picture is calibrated in '%.40s', which is no length that Tessera knows."),
        across == 0 ? width_unit : height_unit);
  return tessera_scale_from_calibration (1 / (width * across), 1 / (height * down));
}

TesseraScale
tessera_scale_of_another_size (void)
{
  return tessera_scale_refused (
      N_ ("The picture's calibration was made for a picture of another size, so it is not used."));
}

gchar *
tessera_description_find (const gchar *description, const gchar *start)
{
  g_autofree gchar *line  = g_strconcat ("\n", start, NULL);
  const gchar      *found = strstr (description, line);
  g_autofree gchar *value = NULL;

  if (! found)
    return NULL;
  found += strlen (line);
  value = g_strstrip (g_strndup (found, strcspn (found, "\r\n")));
  return g_utf8_validate (value, -1, NULL)
             ? g_steal_pointer (&value)
             : g_convert (value, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}

gdouble
tessera_description_find_number (const gchar *description, const gchar *start, gdouble otherwise)
{
  g_autofree gchar *text = tessera_description_find (description, start);

  return text ? g_ascii_strtod (text, NULL) : otherwise;
}

TesseraPlace
tessera_place_of_plane (gdouble index, gdouble channels, gdouble step)
{
  if (! (channels >= 2 && channels <= G_MAXUINT16 && step >= 1 && step <= G_MAXINT && index >= 0
         && index <= G_MAXINT))
    return (TesseraPlace){ 0 };
  return (TesseraPlace){ (gint) index / (gint) step % (gint) channels + 1,
                         (guint64) index / (guint64) step / (guint64) channels * (guint64) step
                             + (guint64) index % (guint64) step };
}
