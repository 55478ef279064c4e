#include "files/npy.h"

/* Version 1.0 of the format, with the data aligned to 64 bytes. */
gboolean
tessera_npy_write_header (TesseraOutputFile *file,
                          const gchar       *type,
                          const gint        *shape,
                          GError           **error)
{
  g_autoptr (GString) header = g_string_new_len ("\x93NUMPY\1\0\0\0", 10);

  g_string_append_printf (header, "{'descr': '%s', 'fortran_order': False, 'shape': (", type);
  for (; *shape >= 0; shape++)
    g_string_append_printf (header, "%d%s", *shape, shape[1] >= 0 ? ", " : "), }");
  while (header->len % 64 != 63)
    g_string_append_c (header, ' ');
  g_string_append_c (header, '\n');
  header->str[8] = (gchar) (header->len - 10);
  return tessera_output_file_write (file, header->str, header->len, error);
}
