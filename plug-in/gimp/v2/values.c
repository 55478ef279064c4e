#include "gimp/v2/values.h"

static void
declare (GArray *definitions, GimpPDBArgType type, const gchar *name, const gchar *blurb)
{
  g_array_append_vals (definitions, &(GimpParamDef){ type, (gchar *) name, (gchar *) blurb }, 1);
}

GArray *
tessera_values_declare (const TesseraParam *returns)
{
  static const GimpPDBArgType types[] = {
    [TESSERA_PARAM_INT] = GIMP_PDB_INT32,          [TESSERA_PARAM_DOUBLE] = GIMP_PDB_FLOAT,
    [TESSERA_PARAM_STRING] = GIMP_PDB_STRING,      [TESSERA_PARAM_STRINGS] = GIMP_PDB_STRINGARRAY,
    [TESSERA_PARAM_DOUBLES] = GIMP_PDB_FLOATARRAY,
  };
  GArray *definitions = g_array_new (FALSE, FALSE, sizeof (GimpParamDef));

  for (const TesseraParam *param = returns; param->name; param++)
    {
      g_autofree gchar *length = g_strconcat ("num-", param->name, NULL);

      /* An array has to follow its length. */
      if (param->type >= TESSERA_PARAM_STRINGS)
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

void
tessera_values_add_strings (GArray *values, GStrv strings)
{
  TESSERA_ADD_VALUE (values, GIMP_PDB_INT32, d_int32, (gint32) g_strv_length (strings));
  TESSERA_ADD_VALUE (values, GIMP_PDB_STRINGARRAY, d_stringarray, strings);
}
