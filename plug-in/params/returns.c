#include "params/returns.h"

/* Stands before the values in memory. */
typedef union
{
  const TesseraParam *values;
  gdouble             alignment;
} Header;

static void
clear_string (gpointer string)
{
  g_free (*(gchar **) string);
}

static GArray *
array_new (TesseraParamType type)
{
  guint   size  = type == TESSERA_PARAM_STRINGS   ? sizeof (gchar *)
                  : type == TESSERA_PARAM_DOUBLES ? sizeof (gdouble)
                                                  : sizeof (gint32);
  GArray *array = g_array_new (TRUE, TRUE, size);

  if (type == TESSERA_PARAM_STRINGS)
    g_array_set_clear_func (array, clear_string);
  return array;
}

TesseraReturns *
tessera_returns_new (const TesseraSchema *schema)
{
  Header *header = g_malloc0 (sizeof (Header) + schema->size);

  header->values = schema->params;
  for (const TesseraParam *value = header->values; value && value->name; value++)
    if (tessera_param_is_array (value))
      TESSERA_VALUE (GArray *, header + 1, value) = array_new (value->type);
  return header + 1;
}

void
tessera_returns_free (TesseraReturns *returns)
{
  Header *header = returns ? (Header *) returns - 1 : NULL;

  for (const TesseraParam *value = header ? header->values : NULL; value && value->name; value++)
    if (tessera_param_is_array (value))
      g_array_unref (TESSERA_VALUE (GArray *, returns, value));
    else if (tessera_param_is_text (value))
      g_free (TESSERA_VALUE (gchar *, returns, value));
  g_free (header);
}

gchar *
tessera_returns_show (const TesseraReturns *returns, const TesseraParam *value)
{
  if (value->type == TESSERA_PARAM_INT)
    return g_strdup_printf ("%d", TESSERA_VALUE (gint, returns, value));
  if (value->type == TESSERA_PARAM_DOUBLE)
    return g_strdup_printf ("%.*f", value->decimals, TESSERA_VALUE (gdouble, returns, value));
  return g_strconcat ("", TESSERA_VALUE (gchar *, returns, value), NULL);
}

void
tessera_strings_add (GArray *strings, const gchar *text)
{
  gchar *copy = g_strdup (text);

  g_array_append_val (strings, copy);
}
