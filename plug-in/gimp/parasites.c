#include "gimp/parasites.h"

gpointer
tessera_parasite_take (GimpParasite *parasite, guint32 *size)
{
  gchar *data;

  if (size)
    *size = parasite ? parasite->size : 0;
  if (! parasite)
    return NULL;
  data = g_string_free (g_string_new_len (parasite->data, parasite->size), FALSE);
  gimp_parasite_free (parasite);
  return data;
}
