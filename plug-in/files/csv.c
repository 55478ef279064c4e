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

/* An apostrophe keeps a spreadsheet from taking a user's text for a formula. */
static gchar *
defuse (const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);

  return g_strconcat (is_formula (valid) ? "'" : "", valid, NULL);
}

static void
add_name (GString *text, const gchar *name)
{
  g_autofree gchar *field = defuse (name);

  add_field (text, field);
}

void
tessera_csv_add_header (GString *text, const TesseraTable *table, const gchar *newline)
{
  g_string_append (text, "file,layer");
  for (const TesseraColumn *column = table->columns; column->name; column++)
    g_string_append_printf (text, ",%s", column->name);
  g_string_append (text, newline);
}

gchar *
tessera_csv_get_cell (const TesseraRows *rows, guint row, guint column)
{
  g_autofree gchar *cell = tessera_rows_get_text (rows, row, column);
  TesseraColumnType type = rows->table->columns[column].type;
  gchar            *end;

  /* A setting may be a negative number, which a spreadsheet must still take for one. */
  (void) g_ascii_strtod (cell, &end);
  if (type == TESSERA_COLUMN_TEXT || (type >= TESSERA_COLUMN_SETTING && *end))
    return defuse (cell);
  return g_steal_pointer (&cell);
}

void
tessera_csv_add_rows (GString           *text,
                      const TesseraRows *rows,
                      const gchar       *file,
                      const gchar       *layer,
                      const gchar       *newline)
{
  for (guint r = 0; r < rows->rows->len; r++)
    {
      add_name (text, file);
      g_string_append_c (text, ',');
      add_name (text, layer);
      for (guint i = 0; rows->table->columns[i].name; i++)
        {
          g_autofree gchar *cell = tessera_csv_get_cell (rows, r, i);

          g_string_append_c (text, ',');
          add_field (text, cell);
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

const gchar *
tessera_csv_skip_fields (const gchar *row, guint n)
{
  for (gboolean in_quotes = FALSE; *row && (in_quotes || ! strchr ("\r\n", *row)); row++)
    if (*row == '"')
      in_quotes = ! in_quotes;
    else if (*row == ',' && ! in_quotes && --n == 0)
      break;
  return row;
}
