#include "batch/pages.h"

#include <string.h>

#define LEAST_DIGITS 3

gboolean
tessera_pages_parse (const gchar *text, TesseraPages *pages, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "-", 2);
  guint64        first = 1, last = G_MAXUINT;

  if (g_ascii_strcasecmp (text, "all") != 0
      && ! (*text
            && g_ascii_string_to_unsigned (g_strstrip (parts[0]), 10, 1, G_MAXINT, &first, NULL)
            && g_ascii_string_to_unsigned (g_strstrip (parts[parts[1] != NULL]), 10, first,
                                           G_MAXINT, &last, NULL)))
    return tessera_refuse (error, _ ("'%s' is not a choice of pages. Write all, 3 or 2-5."), text);
  *pages = (TesseraPages){ first, last };
  return TRUE;
}

gboolean
tessera_pages_are_numbered (const TesseraPages *pages)
{
  return pages->last > 1;
}

gchar *
tessera_pages_name (const TesseraPages *pages, const gchar *name, guint page, guint count)
{
  g_autofree gchar *greatest = g_strdup_printf ("%u", count);

  if (count == 1 || ! tessera_pages_are_numbered (pages))
    return g_strdup (name);
  return g_strdup_printf ("%s-p%0*u", name, (gint) MAX (strlen (greatest), LEAST_DIGITS), page);
}
