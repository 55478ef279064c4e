#include "files/tables/csv.h"

#include <math.h>
#include <string.h>

GArray *
tessera_csv_fields_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (TesseraCsvField));
}

/* A quotation mark opens a field only at its start, so the inch in 5" is plain text. */
static const gchar *
skip_quoted_part (const gchar *at)
{
  while (*at == ' ')
    at++;
  while (at && *at == '"')
    {
      at = strchr (at + 1, '"');
      at = at ? at + 1 : NULL;
    }
  return at;
}

const gchar *
tessera_csv_split (const gchar *row, gchar separator, GArray *fields)
{
  const gchar ends[] = { separator, '\r', '\n', 0 };
  guint       n      = 0;

  for (const gchar *at = row;; row = ++at)
    {
      at = skip_quoted_part (at);
      at = at ? at + strcspn (at, ends) : NULL;
      if (n == fields->len)
        g_array_set_size (fields, n + 1);
      g_array_index (fields, TesseraCsvField, n++)
          = (TesseraCsvField){ row, at ? (gsize) (at - row) : strlen (row) };
      if (! at || *at != separator)
        {
          g_array_set_size (fields, n);
          return at;
        }
    }
}

const gchar *
tessera_csv_skip_lines (const gchar *end)
{
  return end + strspn (end, "\r\n");
}

/* A formula after apostrophes is protected too, so that two names never become the same. */
static gboolean
is_formula (const gchar *text)
{
  gchar first = text[strspn (text, "' ")];

  return first && strchr ("=+-@\t\r\n", first);
}

gchar *
tessera_csv_get_text (const GArray *fields, gint index)
{
  TesseraCsvField field = index >= 0 && (guint) index < fields->len
                              ? g_array_index (fields, TesseraCsvField, index)
                              : (TesseraCsvField){ "", 0 };
  const gchar    *first = field.start + MIN (strspn (field.start, " "), field.length),
              *end      = field.start + field.length;
  gboolean in_quotes    = first < end && *first == '"';
  GString *text         = g_string_sized_new (field.length);

  for (const gchar *at = in_quotes ? first + 1 : field.start; at < end; at++)
    if (! in_quotes || *at != '"')
      g_string_append_c (text, *at);
    else if (at + 1 < end && at[1] == '"')
      g_string_append_c (text, *at++);
    else
      in_quotes = FALSE;
  if (*text->str == '\'' && is_formula (text->str))
    g_string_erase (text, 0, 1);
  return g_string_free (text, FALSE);
}

gchar *
tessera_csv_get_word (const GArray *fields, gint index)
{
  return g_strstrip (tessera_csv_get_text (fields, index));
}

gboolean
tessera_csv_parse_number (const gchar             *text,
                          const TesseraCsvDialect *dialect,
                          gdouble                 *number,
                          gdouble                 *step)
{
  g_autoptr (GString) plain = g_string_new (NULL);
  const gchar        *point, *power;
  gchar              *end;

  /* Marks between thousands are dropped, and a number in brackets is negative. */
  for (const gchar *at = text; *at; at++)
    if (*at == dialect->decimal_mark || *at == '(')
      g_string_append_c (plain, *at == '(' ? '-' : '.');
    else if (g_ascii_isalnum (*at) || *at == '-' || *at == '+' || *at == '#')
      g_string_append_c (plain, *at);
  *number = g_ascii_strtod (plain->str, &end);
  point   = strchr (plain->str, '.');
  power   = strpbrk (plain->str, "eE");
  *step   = pow (10, (power ? g_ascii_strtod (power + 1, NULL) : 0)
                         - (point ? (gdouble) strspn (point + 1, "0123456789") : 0));
  return plain->len > 0 && ! *end;
}

gchar *
tessera_csv_protect (const gchar *cell, gboolean is_number, gchar decimal_mark)
{
  g_autofree gchar *valid = NULL;

  if (is_number)
    return g_strdelimit (g_strdup (cell), ".", decimal_mark);
  valid = g_utf8_make_valid (cell, -1);
  return is_formula (valid) ? g_strconcat ("'", valid, NULL) : g_steal_pointer (&valid);
}

void
tessera_csv_append (GString                 *text,
                    const TesseraCsvDialect *dialect,
                    const gchar             *cell,
                    gboolean                 is_number)
{
  g_autofree gchar *safe = NULL;

  /* Most cells are numbers that can stand as they are. */
  if (is_number && dialect->decimal_mark == '.')
    {
      g_string_append (text, cell);
      return;
    }
  safe = tessera_csv_protect (cell, is_number, dialect->decimal_mark);
  /* A spreadsheet may be set to split text at any of the usual separators. */
  if (! strchr (safe, dialect->separator) && (is_number || ! strpbrk (safe, "\",;\t\r\n")))
    {
      g_string_append (text, safe);
      return;
    }
  g_string_append_c (text, '"');
  for (const gchar *at = safe; *at; at++)
    g_string_append_c (*at == '"' ? g_string_append_c (text, '"') : text, *at);
  g_string_append_c (text, '"');
}
