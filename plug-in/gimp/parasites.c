#include "gimp/parasites.h"

#include <string.h>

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

gchar *
tessera_image_get_text (TesseraHandle image, const gchar *name)
{
  return tessera_parasite_take (gimp_image_get_parasite (image, name), NULL);
}

void
tessera_image_set_text (TesseraHandle image, const gchar *name, guint flags, const gchar *text)
{
  GimpParasite *parasite = gimp_parasite_new (name, flags, strlen (text) + 1, text);

  gimp_image_attach_parasite (image, parasite);
  gimp_parasite_free (parasite);
}

gchar *
tessera_item_get_text (TesseraHandle item, const gchar *name)
{
  return tessera_parasite_take (gimp_item_get_parasite (item, name), NULL);
}

void
tessera_item_set_text (TesseraHandle item, const gchar *name, guint flags, const gchar *text)
{
  GimpParasite *parasite = gimp_parasite_new (name, flags, strlen (text) + 1, text);

  gimp_item_attach_parasite (item, parasite);
  gimp_parasite_free (parasite);
}
