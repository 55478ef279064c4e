#include "files/text-file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/paths.h"

#define MOST_BYTES (4 << 20)

static gchar *
read_text (const gchar *path, GError **error)
{
  g_autofree gchar *name = tessera_path_to_text (path);
  g_autofree gchar *text = NULL;
  const gchar      *end;
  GStatBuf          status;
  gsize             size;

  if (g_stat (path, &status) != 0 || ! tessera_can_read (path))
    tessera_refuse (error, _ ("'%s' cannot be read: %s."), name, g_strerror (errno));
  else if (! g_file_test (path, G_FILE_TEST_IS_REGULAR) || status.st_size > MOST_BYTES
           || ! g_file_get_contents (path, &text, &size, NULL))
    tessera_refuse (error, _ ("'%s' is not a text file of at most %d MB."), name, MOST_BYTES >> 20);
  else if (! g_utf8_validate_len (text, size, &end))
    {
      guint line = 0;

      for (const gchar *at = text; at < end; at++)
        line += *at == '\n';
      tessera_refuse (error, _ ("This is not UTF-8 text."));
      tessera_fail_at_line (path, line, error);
    }
  else
    return g_steal_pointer (&text);
  return NULL;
}

GStrv
tessera_text_file_read (const gchar *path, GError **error)
{
  g_autofree gchar *text = read_text (path, error);
  GStrv lines = text ? g_regex_split_simple ("\\r\\n|\\r|\\n", tessera_skip_byte_order_mark (text),
                                             G_REGEX_RAW, 0)
                     : NULL;

  for (GStrv line = lines; line && *line; line++)
    g_strstrip (*line);
  return lines;
}

gboolean
tessera_fail_at_line (const gchar *path, guint index, GError **error)
{
  g_autofree gchar *name = tessera_path_to_text (path);

  g_prefix_error (error, _ ("'%s', line %u: "), name, index + 1);
  return FALSE;
}

const gchar *
tessera_skip_byte_order_mark (const gchar *text)
{
  return text
         + (g_str_has_prefix (text, TESSERA_BYTE_ORDER_MARK) ? strlen (TESSERA_BYTE_ORDER_MARK)
                                                             : 0);
}
