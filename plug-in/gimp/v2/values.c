#include "gimp/v2/values.h"

static void
declare (GArray *definitions, GimpPDBArgType type, const gchar *name, const gchar *blurb)
{
  g_array_append_vals (definitions, &(GimpParamDef){ type, (gchar *) name, (gchar *) blurb }, 1);
}

GArray *
tessera_values_declare (const TesseraSchema *declared)
{
  static const GimpPDBArgType types[] = {
    [TESSERA_PARAM_INT] = GIMP_PDB_INT32,          [TESSERA_PARAM_DOUBLE] = GIMP_PDB_FLOAT,
    [TESSERA_PARAM_STRING] = GIMP_PDB_STRING,      [TESSERA_PARAM_STRINGS] = GIMP_PDB_STRINGARRAY,
    [TESSERA_PARAM_DOUBLES] = GIMP_PDB_FLOATARRAY, [TESSERA_PARAM_INTS] = GIMP_PDB_INT32ARRAY,
  };
  GArray *definitions = g_array_new (FALSE, FALSE, sizeof (GimpParamDef));

  for (const TesseraParam *param = declared->params; param && param->name; param++)
    {
      g_autofree gchar *length = g_strconcat ("num-", param->name, NULL);

      /* An array has to follow its length. */
      if (tessera_param_is_array (param))
        declare (definitions, GIMP_PDB_INT32, g_intern_string (length),
                 "The length of the next value");
      declare (definitions, types[param->type], param->name, _ (param->blurb));
    }
  return definitions;
}

GArray *
tessera_values_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (GimpParam));
}

static void
add_array (GArray *values, TesseraParamType type, GArray *array)
{
  gpointer copy
      = type == TESSERA_PARAM_STRINGS
            ? g_strdupv ((GStrv) array->data)
            : g_memdup2 (array->data, (gsize) array->len * g_array_get_element_size (array));

  TESSERA_ADD_VALUE (values, GIMP_PDB_INT32, d_int32, (gint32) array->len);
  if (type == TESSERA_PARAM_STRINGS)
    TESSERA_ADD_VALUE (values, GIMP_PDB_STRINGARRAY, d_stringarray, copy);
  else if (type == TESSERA_PARAM_DOUBLES)
    TESSERA_ADD_VALUE (values, GIMP_PDB_FLOATARRAY, d_floatarray, copy);
  else
    TESSERA_ADD_VALUE (values, GIMP_PDB_INT32ARRAY, d_int32array, copy);
}

GArray *
tessera_values_add_returns (GArray               *values,
                            const TesseraSchema  *declared,
                            const TesseraReturns *returns)
{
  for (const TesseraParam *value = declared->params; value && value->name; value++)
    if (tessera_param_is_array (value))
      add_array (values, value->type, TESSERA_VALUE (GArray *, returns, value));
    else if (value->type == TESSERA_PARAM_INT)
      TESSERA_ADD_VALUE (values, GIMP_PDB_INT32, d_int32, TESSERA_VALUE (gint, returns, value));
    else if (value->type == TESSERA_PARAM_DOUBLE)
      TESSERA_ADD_VALUE (values, GIMP_PDB_FLOAT, d_float, TESSERA_VALUE (gdouble, returns, value));
    else
      TESSERA_ADD_VALUE (values, GIMP_PDB_STRING, d_string, tessera_returns_show (returns, value));
  return values;
}
