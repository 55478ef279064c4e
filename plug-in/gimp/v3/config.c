#include "gimp/v3/config.h"

TesseraColor
tessera_color_from_gegl (GeglColor *color)
{
  TesseraColor result;

  gegl_color_get_pixel (color, babl_format ("R'G'B'A double"), result.rgba);
  tessera_color_snap (&result);
  return result;
}

GeglColor *
tessera_color_to_gegl (const TesseraColor *color)
{
  GeglColor *result = gegl_color_new (NULL);

  gegl_color_set_pixel (result, babl_format ("R'G'B'A double"), color->rgba);
  return result;
}

static GimpChoice *
make_choice (const TesseraParam *param)
{
  GimpChoice *choice = gimp_choice_new ();

  for (gint i = 0; param->choices[i].name; i++)
    gimp_choice_add (choice, param->choices[i].name, i, _ (param->choices[i].label), NULL);
  return choice;
}

static void
add_argument (GimpProcedure *procedure, const TesseraParam *param, const TesseraSettings *defaults)
{
  const gchar        *name = param->name, *label = _ (param->label), *blurb = _ (param->blurb);
  g_autoptr (GObject) color = NULL;

  switch (param->type)
    {
    case TESSERA_PARAM_BOOLEAN:
      gimp_procedure_add_boolean_argument (procedure, name, label, blurb,
                                           TESSERA_VALUE (gboolean, defaults, param),
                                           G_PARAM_READWRITE);
      break;
    case TESSERA_PARAM_INT:
      gimp_procedure_add_int_argument (procedure, name, label, blurb,
                                       (gint) tessera_param_get_least (param), (gint) param->max,
                                       TESSERA_VALUE (gint, defaults, param), G_PARAM_READWRITE);
      break;
    case TESSERA_PARAM_DOUBLE:
      gimp_procedure_add_double_argument (
          procedure, name, label, blurb, tessera_param_get_least (param), param->max,
          TESSERA_VALUE (gdouble, defaults, param), G_PARAM_READWRITE);
      break;
    case TESSERA_PARAM_CHOICE:
      gimp_procedure_add_choice_argument (procedure, name, label, blurb, make_choice (param),
                                          param->initial, G_PARAM_READWRITE);
      break;
    case TESSERA_PARAM_COLOR:
      /* With alpha, so that an omitted colour is not made opaque black. */
      color = (GObject *) tessera_color_to_gegl (&TESSERA_VALUE (TesseraColor, defaults, param));
      gimp_procedure_add_color_argument (procedure, name, label, blurb, TRUE, GEGL_COLOR (color),
                                         G_PARAM_READWRITE);
      break;
    default:
      gimp_procedure_add_string_argument (procedure, name, label, blurb, param->initial,
                                          G_PARAM_READWRITE);
    }
}

void
tessera_procedure_add_arguments (GimpProcedure *procedure, const TesseraSchema *schema)
{
  g_autoptr (TesseraSettings) defaults = tessera_settings_new (schema);

  for (const TesseraParam *param = schema->params; param->name; param++)
    add_argument (procedure, param, defaults);
}

static void
add_return (GimpProcedure *procedure, const TesseraParam *value)
{
  const gchar *name = value->name, *blurb = _ (value->blurb);

  switch (value->type)
    {
    case TESSERA_PARAM_INT:
      gimp_procedure_add_int_return_value (procedure, name, name, blurb, (gint) value->min,
                                           G_MAXINT, 0, G_PARAM_READWRITE);
      break;
    case TESSERA_PARAM_DOUBLE:
      gimp_procedure_add_double_return_value (procedure, name, name, blurb, -G_MAXDOUBLE,
                                              G_MAXDOUBLE, 0, G_PARAM_READWRITE);
      break;
    case TESSERA_PARAM_STRINGS:
      gimp_procedure_add_string_array_return_value (procedure, name, name, blurb,
                                                    G_PARAM_READWRITE);
      break;
    case TESSERA_PARAM_DOUBLES:
      gimp_procedure_add_double_array_return_value (procedure, name, name, blurb,
                                                    G_PARAM_READWRITE);
      break;
    case TESSERA_PARAM_INTS:
      gimp_procedure_add_int32_array_return_value (procedure, name, name, blurb, G_PARAM_READWRITE);
      break;
    default:
      gimp_procedure_add_string_return_value (procedure, name, name, blurb, NULL,
                                              G_PARAM_READWRITE);
    }
}

void
tessera_procedure_add_returns (GimpProcedure *procedure, const TesseraSchema *declared)
{
  for (const TesseraParam *value = declared->params; value && value->name; value++)
    add_return (procedure, value);
}

static void
set_array (GValue *to, TesseraParamType type, const GArray *array)
{
  /* GIMP insists that an empty array of numbers has no data. */
  gconstpointer numbers = array->len ? array->data : NULL;

  if (type == TESSERA_PARAM_STRINGS)
    g_value_set_boxed (to, array->data);
  else if (type == TESSERA_PARAM_DOUBLES)
    gimp_value_set_double_array (to, numbers, array->len);
  else
    gimp_value_set_int32_array (to, numbers, array->len);
}

GimpValueArray *
tessera_procedure_return (GimpProcedure        *procedure,
                          gint                  first,
                          const TesseraSchema  *declared,
                          const TesseraReturns *returns)
{
  GimpValueArray *values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);

  for (gint i = 0; declared->params && declared->params[i].name; i++)
    {
      const TesseraParam *value = &declared->params[i];
      GValue             *to    = gimp_value_array_index (values, first + i);

      if (tessera_param_is_array (value))
        set_array (to, value->type, TESSERA_VALUE (GArray *, returns, value));
      else if (value->type == TESSERA_PARAM_INT)
        g_value_set_int (to, TESSERA_VALUE (gint, returns, value));
      else if (value->type == TESSERA_PARAM_DOUBLE)
        g_value_set_double (to, TESSERA_VALUE (gdouble, returns, value));
      else
        g_value_take_string (to, tessera_returns_show (returns, value));
    }
  return values;
}

static void
read_color (GimpProcedureConfig *config, const TesseraParam *param, TesseraSettings *settings)
{
  g_autoptr (GObject) given = NULL;
  TesseraColor        color;

  g_object_get (config, param->name, &given, NULL);
  if (! given)
    return;
  /* GIMP passes an omitted colour as transparent black. */
  color = tessera_color_from_gegl (GEGL_COLOR (given));
  if (color.rgba[3] == 0)
    return;
  color.rgba[3]                                 = 1;
  TESSERA_VALUE (TesseraColor, settings, param) = color;
}

TesseraSettings *
tessera_settings_from_config (const TesseraSchema *schema, GimpProcedureConfig *config)
{
  TesseraSettings *settings = tessera_settings_new (schema);

  for (const TesseraParam *param = schema->params; param->name; param++)
    if (param->type == TESSERA_PARAM_COLOR)
      read_color (config, param, settings);
    else if (param->type == TESSERA_PARAM_BOOLEAN || param->type == TESSERA_PARAM_INT
             || param->type == TESSERA_PARAM_DOUBLE)
      g_object_get (config, param->name, G_STRUCT_MEMBER_P (settings, param->offset), NULL);
    else
      {
        g_autofree gchar *text = NULL;

        g_object_get (config, param->name, &text, NULL);
        if (text)
          tessera_settings_set (settings, param->name, text, NULL);
      }
  return settings;
}

void
tessera_settings_to_config (const TesseraSettings *settings, GimpProcedureConfig *config)
{
  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    if (param->type == TESSERA_PARAM_COLOR)
      {
        g_autoptr (GObject) color
            = (GObject *) tessera_color_to_gegl (&TESSERA_VALUE (TesseraColor, settings, param));

        g_object_set (config, param->name, color, NULL);
      }
    else if (param->type == TESSERA_PARAM_BOOLEAN || param->type == TESSERA_PARAM_INT)
      g_object_set (config, param->name, TESSERA_VALUE (gint, settings, param), NULL);
    else if (param->type == TESSERA_PARAM_DOUBLE)
      g_object_set (config, param->name, TESSERA_VALUE (gdouble, settings, param), NULL);
    else
      {
        g_autofree gchar *text = tessera_settings_get (settings, param);

        g_object_set (config, param->name, text, NULL);
      }
}
