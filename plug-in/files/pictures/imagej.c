#include "files/pictures/imagej.h"

#include <math.h>
#include <string.h>

/* ImageJ's numbers for the function of a density calibration. */
#define STRAIGHT_LINE 0
#define NO_FUNCTION 20

gboolean
tessera_is_imagej_description (const gchar *description)
{
  return g_str_has_prefix (description, "ImageJ=") || g_str_has_prefix (description, "SCIFIO=");
}

guint
tessera_imagej_count_images (const gchar *description)
{
  gdouble images = tessera_description_find_number (description, "images=", 0);

  return images >= 1 ? (guint) MIN (images, G_MAXINT) : 0;
}

/* SCIFIO writes "null" for an axis that has no unit. */
static gboolean
is_unit (const gchar *unit)
{
  return unit && *unit && strcmp (unit, "null") != 0
         && g_ascii_strncasecmp (unit, "pixel", strlen ("pixel")) != 0;
}

gboolean
tessera_imagej_has_unit (const gchar *description)
{
  g_autofree gchar *unit = tessera_description_find (description, "unit=");

  return is_unit (unit);
}

/* SCIFIO has a list for each property of the axes.  Returns the entry of one axis, or NULL. */
static gchar *
find_for_axis (const gchar *description, const gchar *start, const gchar *axis)
{
  g_autofree gchar *names  = tessera_description_find (description, "axes=");
  g_autofree gchar *list   = tessera_description_find (description, start);
  g_auto (GStrv)    axes   = g_strsplit (names ? names : "X,Y", ",", -1);
  g_auto (GStrv)    values = g_strsplit (list ? list : "", ",", -1);

  for (gsize i = 0; axes[i] && values[i]; i++)
    if (strcmp (g_strstrip (axes[i]), axis) == 0)
      return g_strdup (g_strstrip (values[i]));
  return NULL;
}

/* SCIFIO keeps the order of its axes.  ImageJ has the channels first, unless it says otherwise. */
TesseraPlace
tessera_imagej_find_place (const gchar *description, guint page)
{
  g_autofree gchar *names   = tessera_description_find (description, "axes=");
  g_autofree gchar *list    = tessera_description_find (description, "lengths=");
  g_auto (GStrv)    axes    = g_strsplit (names ? names : "", ",", -1);
  g_auto (GStrv)    lengths = g_strsplit (list ? list : "", ",", -1);
  gdouble           step    = 1;

  for (gsize i = 0; axes[i] && lengths[i]; i++)
    if (strcmp (g_strstrip (axes[i]), "Channel") == 0)
      return tessera_place_of_plane (page, g_ascii_strtod (lengths[i], NULL), step);
    else if (strcmp (axes[i], "X") != 0 && strcmp (axes[i], "Y") != 0)
      step *= g_ascii_strtod (lengths[i], NULL);
  return tessera_place_of_plane (page,
                                 tessera_description_find_number (description, "channels=", 1),
                                 strstr (description, "order=zct")
                                     ? tessera_description_find_number (description, "slices=", 1)
                                     : 1);
}

/* SCIFIO's resolution is not to be used: it is 10000 / scale in any unit. */
static gboolean
calibrate_by_axes (const gchar *description, const guint64 size[2], TesseraScale *scale)
{
  g_autofree gchar *x_unit = find_for_axis (description, "units=", "X");
  g_autofree gchar *y_unit = find_for_axis (description, "units=", "Y");
  gdouble           sides[2];
  gboolean          fits = TRUE;

  if (! is_unit (x_unit))
    return FALSE;
  for (gint i = 0; i < 2; i++)
    {
      g_autofree gchar *side   = find_for_axis (description, "scales=", i ? "Y" : "X");
      g_autofree gchar *length = find_for_axis (description, "lengths=", i ? "Y" : "X");

      sides[i] = side ? g_ascii_strtod (side, NULL) : 0;
      fits &= ! length || g_ascii_strtoull (length, NULL, 10) == size[i];
    }
  *scale = fits ? tessera_scale_from_sides (sides[0], x_unit, sides[1], y_unit ? y_unit : x_unit)
                : tessera_scale_of_another_size ();
  return TRUE;
}

gboolean
tessera_calibrate_by_imagej (const gchar             *description,
                             const TesseraResolution *resolution,
                             guint64                  width,
                             guint64                  height,
                             TesseraScale            *scale)
{
  g_autofree gchar *unit   = tessera_description_find (description, "unit=");
  g_autofree gchar *y_unit = tessera_description_find (description, "yunit=");

  if (strstr (description, "\nscales="))
    return calibrate_by_axes (description, (guint64[]){ width, height }, scale);
  if (! is_unit (unit))
    return FALSE;
  /* This is ImageJ's rule for files that name both units. */
  if (resolution->cm == 1 && strcmp (unit, "um") == 0)
    *scale = tessera_scale_from_calibration (resolution->x, resolution->y);
  else
    *scale = tessera_scale_from_sides (1 / resolution->x, unit, 1 / resolution->y,
                                       y_unit ? y_unit : unit);
  return TRUE;
}

TesseraDensity
tessera_imagej_get_density (const gchar *description)
{
  gdouble function = tessera_description_find_number (description, "cf=", NO_FUNCTION);
  gdouble offset   = tessera_description_find_number (description, "c0=", 0);
  gdouble gain     = tessera_description_find_number (description, "c1=", 1);

  if (function == NO_FUNCTION || (function == STRAIGHT_LINE && offset == 0 && gain == 1))
    return (TesseraDensity){ 0 };
  /* With zeroclip, the line has a bend at 0. */
  if (function != STRAIGHT_LINE || gain == 0 || ! isfinite (offset + gain)
      || strstr (description, "\nzeroclip=true"))
    return (TesseraDensity){ .is_curved = TRUE };
  return (TesseraDensity){ offset, gain };
}
