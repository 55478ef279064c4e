#include "gimp/stored-tables.h"

#include <string.h>

#include "gimp/parasites.h"

/* Each holds CSV text and a zero, in gzip's format.  They count from 1. */
#define PARASITE "tessera-table-%u"
#define QUICKEST 1

/* Takes ownership of the converter.  NULL if it cannot convert the data. */
static GBytes *
convert (gpointer converter, gconstpointer data, gsize size)
{
  g_autoptr (GConverter)    owned  = converter;
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, owned);

  return g_output_stream_write_all (stream, data, size, NULL, NULL, NULL)
                 && g_output_stream_close (stream, NULL, NULL)
             ? g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory))
             : NULL;
}

void
tessera_item_store_tables (TesseraHandle item, guint flags, const GPtrArray *texts)
{
  for (guint i = 0; i < texts->len; i++)
    {
      g_autofree gchar  *name = g_strdup_printf (PARASITE, i + 1);
      g_autoptr (GBytes) packed
          = convert (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, QUICKEST),
                     texts->pdata[i], strlen (texts->pdata[i]) + 1);
      GimpParasite *parasite = gimp_parasite_new (name, flags, g_bytes_get_size (packed),
                                                  g_bytes_get_data (packed, NULL));

      gimp_item_attach_parasite (item, parasite);
      gimp_parasite_free (parasite);
    }
}

GPtrArray *
tessera_item_read_tables (TesseraHandle item, const TesseraFilter *filter)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < tessera_filter_count_tables (filter); i++)
    {
      g_autofree gchar *name = g_strdup_printf (PARASITE, i + 1);
      guint32           size;
      g_autofree gchar *packed = tessera_parasite_take (gimp_item_get_parasite (item, name), &size);
      g_autoptr (GBytes) text
          = packed ? convert (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP), packed, size)
                   : NULL;

      g_ptr_array_add (texts, text && g_bytes_get_size (text) ? g_strndup (
                                  g_bytes_get_data (text, NULL), g_bytes_get_size (text))
                                                              : g_strdup (""));
    }
  return texts;
}
