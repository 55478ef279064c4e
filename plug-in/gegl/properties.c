#include "gegl/operation.h"

#include <gegl-plugin.h>
#include <string.h>

#include "params/condition.h"

#define PARAM_KEY g_quark_from_static_string ("tessera-param")

static const TesseraParam *
param_of (GParamSpec *spec)
{
  return g_param_spec_get_qdata (spec, PARAM_KEY);
}

static gboolean
offers (const TesseraLive *live, const gchar *choice)
{
  return ! live->without || ! g_strv_contains (live->without, choice);
}

static TesseraSettings *
fixed_settings (const TesseraFilter *filter)
{
  TesseraSettings *settings = tessera_settings_new (&filter->schema);

  if (filter->live->fixed && ! tessera_settings_parse (settings, filter->live->fixed, NULL))
    g_error ("'%s' is declared with settings that it refuses", filter->live->name);
  return settings;
}

static GType
register_choices (const TesseraLive *live, const TesseraParam *param)
{
  g_autofree gchar *name   = g_strconcat (live->type_name, "-", param->name, NULL);
  GArray           *values = g_array_new (TRUE, TRUE, sizeof (GEnumValue));

  for (gint i = 0; param->choices[i].name; i++)
    if (offers (live, param->choices[i].name))
      {
        GEnumValue value = { i, _ (param->choices[i].label), param->choices[i].name };

        g_array_append_val (values, value);
      }
  return g_enum_register_static (name, (GEnumValue *) g_array_free (values, FALSE));
}

static GParamSpec *
make_spec (const TesseraLive     *live,
           const gchar           *name,
           const TesseraParam    *param,
           const TesseraSettings *defaults)
{
  const gchar *blurb = _ (param->blurb);
  /* GIMP's dialog for an operation would show some mnemonics as underscores. */
  g_autofree gchar   *label      = tessera_param_plain_label (param);
  g_autoptr (GObject) color      = NULL;
  gdouble             slider_end = param->slider > 0 ? param->slider : param->max;

  switch (param->type)
    {
    case TESSERA_PARAM_BOOLEAN:
      return g_param_spec_boolean (name, label, blurb, TESSERA_VALUE (gboolean, defaults, param),
                                   TESSERA_PROPERTY_FLAGS);
    case TESSERA_PARAM_INT:
      return gegl_param_spec_int (name, label, blurb, (gint) param->min, (gint) param->max,
                                  TESSERA_VALUE (gint, defaults, param), (gint) param->min,
                                  (gint) slider_end, 1, TESSERA_PROPERTY_FLAGS);
    case TESSERA_PARAM_DOUBLE:
      return gegl_param_spec_double (name, label, blurb, param->min, param->max,
                                     TESSERA_VALUE (gdouble, defaults, param), param->min,
                                     slider_end, 1, TESSERA_PROPERTY_FLAGS);
    case TESSERA_PARAM_CHOICE:
      return gegl_param_spec_enum (name, label, blurb, register_choices (live, param),
                                   TESSERA_VALUE (gint, defaults, param), TESSERA_PROPERTY_FLAGS);
    case TESSERA_PARAM_COLOR:
      color = (GObject *) gegl_color_new (param->initial);
      return gegl_param_spec_color (name, label, blurb, GEGL_COLOR (color), TESSERA_PROPERTY_FLAGS);
    default:
      return g_param_spec_string (name, label, blurb, param->initial, TESSERA_PROPERTY_FLAGS);
    }
}

/* A term in the language of GIMP's dialogs, which write "shape=a|b" as "shape
 * {a, b}".  They can test only choices and switches, so a term on any other
 * property counts as true.  A parameter that is no property never changes.
 */
static gchar *
term_to_rule (const TesseraLive *live, const TesseraTerm *term, const TesseraSettings *fixed)
{
  g_autofree gchar   *name    = tessera_live_get_property_name (live, term->param);
  g_autoptr (GString) choices = g_string_new (NULL);

  if (! name)
    return g_strdup (tessera_term_holds (term, fixed) ? "1" : "0");
  if (term->param->type == TESSERA_PARAM_BOOLEAN)
    return g_strconcat ((strcmp (term->values[0], "true") == 0) == term->negated ? "! " : "", name,
                        NULL);
  if (term->param->type != TESSERA_PARAM_CHOICE)
    return g_strdup ("1");
  for (GStrv choice = term->values; *choice; choice++)
    if (offers (live, *choice))
      g_string_append_printf (choices, "%s%s", choices->len ? ", " : "", *choice);
  if (choices->len == 0)
    return g_strdup (term->negated ? "1" : "0");
  return g_strdup_printf ("%s%s {%s}", term->negated ? "! " : "", name, choices->str);
}

static void
show_only_when (const TesseraFilter *filter, GParamSpec *spec, const TesseraSettings *fixed)
{
  g_autoptr (GArray)  terms = tessera_condition_parse (param_of (spec)->when, &filter->schema);
  g_autoptr (GString) rule  = g_string_new (NULL);

  for (guint i = 0; i < terms->len; i++)
    {
      const TesseraTerm *term = &g_array_index (terms, TesseraTerm, i);
      g_autofree gchar  *text = term_to_rule (filter->live, term, fixed);

      g_string_append (rule, text);
      if (i + 1 < terms->len)
        g_string_append (rule, term->ends_clause ? " | " : " & ");
    }
  gegl_param_spec_set_property_key (spec, "visible", rule->str);
}

GPtrArray *
tessera_properties_new (const TesseraFilter *filter)
{
  g_autoptr (TesseraSettings) defaults = tessera_settings_new (&filter->schema);
  g_autoptr (TesseraSettings) fixed    = fixed_settings (filter);
  GPtrArray                  *specs    = g_ptr_array_new ();

  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    {
      g_autofree gchar *name = tessera_live_get_property_name (filter->live, param);
      GParamSpec       *spec = name ? make_spec (filter->live, name, param, defaults) : NULL;

      if (! spec)
        continue;
      g_param_spec_set_qdata (spec, PARAM_KEY, (gpointer) param);
      if (param->when)
        show_only_when (filter, spec, fixed);
      g_ptr_array_add (specs, spec);
    }
  /* The device is declared first, but belongs at the bottom of a dialog. */
  g_ptr_array_add (specs, g_ptr_array_steal_index (specs, 0));
  return specs;
}

/* An XCF file holds floats.  A gain of 0.7 must come back as 0.7, or pixels
 * would round the other way.
 */
static gdouble
as_typed (gdouble number)
{
  gdouble typed = tessera_number_as_typed (number);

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
    TESSERA_VALUE (gboolean, settings, param) = g_value_get_boolean (value);
  else if (param->type == TESSERA_PARAM_INT)
    TESSERA_VALUE (gint, settings, param) = g_value_get_int (value);
  else if (param->type == TESSERA_PARAM_DOUBLE)
    TESSERA_VALUE (gdouble, settings, param) = as_typed (g_value_get_double (value));
  else if (param->type == TESSERA_PARAM_CHOICE)
    TESSERA_VALUE (gint, settings, param) = g_value_get_enum (value);
  else if (tessera_param_is_text (param) && g_value_get_string (value))
    tessera_settings_set (settings, param->name, g_value_get_string (value), NULL);
}

TesseraSettings *
tessera_properties_to_settings (const TesseraFilter *filter,
                                const GPtrArray     *specs,
                                const GValue        *values,
                                const Babl          *source)
{
  TesseraSettings *settings = fixed_settings (filter);

  for (guint i = 0; i < specs->len; i++)
    read_value (&values[i], param_of (specs->pdata[i]), settings);

  /* Colours come last, since another setting says what they mean. */
  if (! filter->own_colors || ! tessera_condition_holds (filter->own_colors, settings))
    source = NULL;
  for (guint i = 0; i < specs->len; i++)
    if (G_VALUE_HOLDS (&values[i], GEGL_TYPE_COLOR))
      read_color (g_value_get_object (&values[i]), source,
                  &TESSERA_VALUE (TesseraColor, settings, param_of (specs->pdata[i])));
  return settings;
}
