#include "gegl/properties.h"

#include <gegl-plugin.h>
#include <string.h>

#include "filters/color/matching.h"

#define PARAM_KEY g_quark_from_static_string ("tessera-param")

static const TesseraParam *
param_of (GParamSpec *spec)
{
  return g_param_spec_get_qdata (spec, PARAM_KEY);
}

/* GIMP takes a property named "output" for a pad, and cannot show it. */
static const gchar *
property_name (const gchar *param)
{
  return strcmp (param, "output") == 0 ? "draw" : param;
}

/* GIMP's dialog for an operation would show some mnemonics as underscores. */
static gchar *
plain_label (const TesseraParam *param)
{
  g_auto (GStrv) parts = g_regex_split_simple ("\\(_.\\)|_", _ (param->label), 0, 0);

  return g_strjoinv ("", parts);
}

static GType
register_choices (const TesseraLive *live, const TesseraParam *param)
{
  g_autofree gchar *name   = g_strconcat (live->type_name, "-", param->name, NULL);
  GArray           *values = g_array_new (TRUE, TRUE, sizeof (GEnumValue));

  for (gint i = 0; param->choices[i].name; i++)
    if (! tessera_live_omits (live, param->choices[i].name))
      {
        GEnumValue value = { i, _ (param->choices[i].label), param->choices[i].name };

        g_array_append_val (values, value);
      }
  return g_enum_register_static (name, (GEnumValue *) g_array_free (values, FALSE));
}

static GParamSpec *
make_spec (const TesseraLive *live, const TesseraParam *param, const TesseraSettings *defaults)
{
  const gchar        *name = property_name (param->name), *blurb = _ (param->blurb);
  g_autofree gchar   *label      = plain_label (param);
  g_autoptr (GObject) color      = NULL;
  gdouble             slider_end = param->slider > 0 ? param->slider : param->max;

  switch (param->type)
    {
    case TESSERA_PARAM_BOOLEAN:
      return g_param_spec_boolean (name, label, blurb, TESSERA_SETTING (gboolean, defaults, param),
                                   TESSERA_PROPERTY_FLAGS);
    case TESSERA_PARAM_INT:
      return gegl_param_spec_int (name, label, blurb, (gint) param->min, (gint) param->max,
                                  TESSERA_SETTING (gint, defaults, param), (gint) param->min,
                                  (gint) slider_end, 1, TESSERA_PROPERTY_FLAGS);
    case TESSERA_PARAM_DOUBLE:
      return gegl_param_spec_double (name, label, blurb, param->min, param->max,
                                     TESSERA_SETTING (gdouble, defaults, param), param->min,
                                     slider_end, 1, TESSERA_PROPERTY_FLAGS);
    case TESSERA_PARAM_CHOICE:
      return gegl_param_spec_enum (name, label, blurb, register_choices (live, param),
                                   TESSERA_SETTING (gint, defaults, param), TESSERA_PROPERTY_FLAGS);
    case TESSERA_PARAM_COLOR:
      color = (GObject *) gegl_color_new (param->initial);
      return gegl_param_spec_color (name, label, blurb, GEGL_COLOR (color), TESSERA_PROPERTY_FLAGS);
    default:
      return g_param_spec_string (name, label, blurb, param->initial, TESSERA_PROPERTY_FLAGS);
    }
}

/* GIMP writes "output=x|y" as "output {x, y}". */
static void
show_only_when (const TesseraLive *live, GParamSpec *spec, const gchar *when)
{
  g_auto (GStrv)      parts = g_strsplit_set (when, "=|", -1);
  g_autoptr (GString) rule  = g_string_new (property_name (parts[0]));
  const gchar        *joint = " {";

  for (gchar **choice = parts + 1; *choice; choice++)
    if (! tessera_live_omits (live, *choice))
      {
        g_string_append_printf (rule, "%s%s", joint, *choice);
        joint = ", ";
      }
  gegl_param_spec_set_property_key (spec, "visible", g_string_append_c (rule, '}')->str);
}

GPtrArray *
tessera_properties_new (const TesseraLive *live)
{
  const TesseraSchema        *schema   = tessera_live_schema (live);
  g_autoptr (TesseraSettings) defaults = tessera_settings_new (schema);
  GPtrArray                  *specs    = g_ptr_array_new ();

  for (const TesseraParam *param = schema->params; param->name; param++)
    if (! tessera_live_omits (live, param->name))
      {
        GParamSpec *spec = make_spec (live, param, defaults);

        if (param->when)
          show_only_when (live, spec, param->when);
        g_param_spec_set_qdata (spec, PARAM_KEY, (gpointer) param);
        g_ptr_array_add (specs, spec);
      }
  /* The device is declared first, and is the least of a dialog's concerns. */
  g_ptr_array_add (specs, g_ptr_array_steal_index (specs, 0));
  return specs;
}

/* An XCF file holds floats.  A gain of 0.7 must come back as 0.7, or pixels
 * would round the other way.
 */
static gdouble
as_typed (gdouble number)
{
  gchar   text[G_ASCII_DTOSTR_BUF_SIZE];
  gdouble typed = g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.6g", number), NULL);

  return (gfloat) typed == number ? typed : number;
}

/* Whether the colour came from pixels like these, as the dialog's picker's do. */
static gboolean
was_picked (GeglColor *color, const Babl *source)
{
#if GEGL_MINOR_VERSION > 4 || GEGL_MICRO_VERSION >= 48
  return babl_format_get_space (gegl_color_get_format (color)) == babl_format_get_space (source)
         && babl_format_get_space (source) != babl_space ("sRGB");
#else
  return FALSE;
#endif
}

/* `own` is the source's format if numbers are its own, and NULL if they are sRGB. */
static void
read_color (GeglColor *given, const Babl *own, TesseraColor *setting)
{
  TesseraColor color = { { 0 } };

  if (given)
    gegl_color_get_pixel (given, babl_format ("R'G'B'A double"), color.rgba);
  /* As for the procedures, a transparent colour is one that was not given. */
  if (color.rgba[3] == 0)
    return;
  color.rgba[3] = 1;
  if (own && was_picked (given, own))
    {
      TesseraEncoding encoding = tessera_encoding_of (own, FALSE);

      color = tessera_encoding_convert (&encoding, &color);
    }
  tessera_color_snap (&color);
  *setting = color;
}

static void
read_value (const GValue *value, const TesseraParam *param, TesseraSettings *settings)
{
  if (param->type == TESSERA_PARAM_BOOLEAN)
    TESSERA_SETTING (gboolean, settings, param) = g_value_get_boolean (value);
  else if (param->type == TESSERA_PARAM_INT)
    TESSERA_SETTING (gint, settings, param) = g_value_get_int (value);
  else if (param->type == TESSERA_PARAM_DOUBLE)
    TESSERA_SETTING (gdouble, settings, param) = as_typed (g_value_get_double (value));
  else if (param->type == TESSERA_PARAM_CHOICE)
    TESSERA_SETTING (gint, settings, param) = g_value_get_enum (value);
  else if (param->type == TESSERA_PARAM_STRING && g_value_get_string (value))
    tessera_settings_set (settings, param->name, g_value_get_string (value), NULL, NULL);
}

TesseraSettings *
tessera_properties_to_settings (const TesseraLive *live,
                                const GPtrArray   *specs,
                                const GValue      *values,
                                const Babl        *source)
{
  const TesseraSchema *schema   = tessera_live_schema (live);
  const TesseraParam  *space    = tessera_schema_find (schema, "color-space");
  TesseraSettings     *settings = tessera_settings_new (schema);

  tessera_settings_parse (settings, live->fixed, NULL, NULL);
  for (guint i = 0; i < specs->len; i++)
    read_value (&values[i], param_of (specs->pdata[i]), settings);

  /* Colours come last, since another setting says what they mean. */
  if (! space || TESSERA_SETTING (gint, settings, space) == TESSERA_COLOR_SPACE_SRGB)
    source = NULL;
  for (guint i = 0; i < specs->len; i++)
    if (G_VALUE_HOLDS (&values[i], GEGL_TYPE_COLOR))
      read_color (g_value_get_object (&values[i]), source,
                  &TESSERA_SETTING (TesseraColor, settings, param_of (specs->pdata[i])));
  return settings;
}
