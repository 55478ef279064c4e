#include "files/csv.h"

#include <string.h>

static void
add_field (GString *text, const gchar *field)
{
  g_autoptr (GString) quoted = NULL;

  /* Spreadsheets in some countries also split at a semicolon. */
  if (! strpbrk (field, "\",;\t\r\n"))
    {
      g_string_append (text, field);
      return;
    }
  quoted = g_string_new (field);
  g_string_replace (quoted, "\"", "\"\"", 0);
  g_string_append_printf (text, "\"%s\"", quoted->str);
}

static gboolean
is_formula (const gchar *text)
{
  gchar first = text[strspn (text, " ")];

  return first && strchr ("=+-@\t\r\n", first);
}

const gchar *
tessera_csv_plain_name (const gchar *field)
{
  return field + (*field == '\'' && is_formula (field + 1));
}

/* An apostrophe keeps a spreadsheet from taking a name for a formula. */
static void
add_name (GString *text, const gchar *name)
{
  g_autofree gchar *valid = g_utf8_make_valid (name, -1);
  g_autofree gchar *field = g_strconcat (is_formula (valid) ? "'" : "", valid, NULL);

  add_field (text, field);
}

void
tessera_csv_add_header (GString *text, const TesseraFilter *filter, const gchar *newline)
{
  g_autofree gchar *columns = g_strjoinv (",", (GStrv) filter->columns);

  g_string_append_printf (text, "file,layer,%s%s", columns, newline);
}

void
tessera_csv_add_rows (GString              *text,
                      const TesseraResults *results,
                      const gchar          *file,
                      const gchar          *layer,
                      const gchar          *newline)
{
  for (guint r = 0; results->rows && r < results->rows->len; r++)
    {
      const GPtrArray *row = results->rows->pdata[r];

      add_name (text, file);
      g_string_append_c (text, ',');
      add_name (text, layer);
      for (guint i = 0; i < row->len; i++)
        {
          g_string_append_c (text, ',');
          add_field (text, row->pdata[i]);
        }
      g_string_append (text, newline);
    }
}

GPtrArray *
tessera_csv_read_row (const gchar **text)
{
  GPtrArray          *fields    = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) field     = g_string_new (NULL);
  gboolean            in_quotes = FALSE;
  const gchar        *at;

  for (at = *text; *at && (in_quotes || ! strchr ("\r\n", *at)); at++)
    if (*at == '"' && in_quotes && at[1] == '"')
      g_string_append_c (field, *at++);
    else if (*at == '"')
      in_quotes = ! in_quotes;
    else if (*at == ',' && ! in_quotes)
      {
        g_ptr_array_add (fields, g_strdup (field->str));
        g_string_truncate (field, 0);
      }
    else
      g_string_append_c (field, *at);
  g_ptr_array_add (fields, g_strdup (field->str));
  *text = at + strspn (at, "\r\n");
  return fields;
}
