#include "files/npy.h"

#include <string.h>

#define MAGIC "\x93NUMPY"
#define MAGIC_SIZE 6
#define MOST_NUMBERS 1000000

/* Version 1.0 of the format, with the data aligned to 64 bytes. */
gboolean
tessera_npy_write_header (TesseraOutputFile *file,
                          const gchar       *type,
                          const gint64      *shape,
                          GError           **error)
{
  g_autoptr (GString) header = g_string_new_len (MAGIC "\1\0\0\0", 10);

  g_string_append_printf (header, "{'descr': '%s', 'fortran_order': False, 'shape': (", type);
  for (gint i = 0; shape[i] >= 0; i++)
    g_string_append_printf (header, "%s%" G_GINT64_FORMAT, i ? ", " : "", shape[i]);
  g_string_append (header, shape[1] < 0 ? ",), }" : "), }");
  while (header->len % 64 != 63)
    g_string_append_c (header, ' ');
  g_string_append_c (header, '\n');
  header->str[8] = (gchar) (header->len - 10);
  return tessera_output_file_write (file, header->str, header->len, error);
}

static GArray *
refuse (const gchar *path, const gchar *cause, GError **error)
{
  g_autofree gchar *name = g_filename_display_name (path);

  tessera_refuse (error, _ ("'%s' cannot be used. %s"), name, cause);
  return NULL;
}

/* The text of the pattern's group, or NULL. */
static gchar *
find_field (const gchar *header, const gchar *pattern)
{
  g_autoptr (GRegex)     regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, header, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

/* `type` is like "<f4": the order of the bytes, and how many there are. */
static GArray *
decode (const guint8 *data, const gchar *type, guint n)
{
  GArray *numbers = g_array_sized_new (FALSE, FALSE, sizeof (gdouble), n);
  gint    size    = type[2] - '0';

  for (guint i = 0; i < n; i++, data += size)
    {
      guint64 bits = 0;
      gdouble number;

      for (gint k = 0; k < size; k++)
        bits = bits << 8 | data[*type == '>' ? k : size - 1 - k];
      memcpy (&number, &bits, sizeof number);
      number = size == 4 ? tessera_bits_to_float (bits) : number;
      g_array_append_val (numbers, number);
    }
  return numbers;
}

GArray *
tessera_npy_read_vector (const gchar *path, GError **error)
{
  g_autoptr (GError)      problem = NULL;
  g_autoptr (GMappedFile) file    = g_mapped_file_new (path, FALSE, &problem);
  const guint8           *bytes  = file ? (const guint8 *) g_mapped_file_get_contents (file) : NULL;
  gsize                   size   = file ? g_mapped_file_get_length (file) : 0, start, end;
  g_autofree gchar       *header = NULL, *type = NULL, *length = NULL;
  guint64                 n;

  if (! file)
    return refuse (path, problem->message, error);
  if (size < 12 || memcmp (bytes, MAGIC, MAGIC_SIZE) != 0)
    return refuse (path, _ ("It is not a .npy file, as numpy.save writes them."), error);
  /* From version 2 on, the header's length has four bytes, of which a vector needs two. */
  start  = bytes[MAGIC_SIZE] == 1 ? 10 : 12;
  end    = MIN (start + bytes[8] + 256UL * bytes[9], size);
  header = g_strndup ((const gchar *) bytes + start, end - start);
  type   = find_field (header, "'descr': *'([<>]f[48])'");
  length = find_field (header, "'shape': *\\((?:1L?, *)*(\\d{1,9})L?(?:, *1L?)*,? *\\)");
  if (! type)
    return refuse (path, _ ("Its numbers must be float32 or float64."), error);
  if (! length)
    return refuse (path, _ ("Its numbers must be in a single row or column."), error);
  n = g_ascii_strtoull (length, NULL, 10);
  if (n * (type[2] - '0') > size - end)
    return refuse (path, _ ("It is cut off."), error);
  if (n > MOST_NUMBERS)
    return refuse (path, _ ("It has more than a million numbers."), error);
  return decode (bytes + end, type, (guint) n);
}
