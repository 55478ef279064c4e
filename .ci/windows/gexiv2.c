/* The few functions of gexiv2 for which returning 0 will not do: GIMP derives a type from its own.
 */
#include <glib-object.h>

#include <gexiv2/gexiv2.h>

GType
gexiv2_metadata_get_type (void)
{
  GType known = g_type_from_name ("GExiv2Metadata");

  return known ? known
               : g_type_register_static_simple (G_TYPE_OBJECT, "GExiv2Metadata",
                                                sizeof (GExiv2MetadataClass), NULL,
                                                sizeof (GExiv2Metadata), NULL, 0);
}

gboolean
gexiv2_initialize (void)
{
  return TRUE;
}

gint
gexiv2_get_version (void)
{
  return GEXIV2_MAJOR_VERSION * 10000 + GEXIV2_MINOR_VERSION * 100 + GEXIV2_MICRO_VERSION;
}

gboolean
gexiv2_metadata_open_path (GExiv2Metadata *self, const gchar *path, GError **error)
{
  return TRUE;
}

gboolean
gexiv2_metadata_try_register_xmp_namespace (const gchar *name, const gchar *prefix, GError **error)
{
  return TRUE;
}
