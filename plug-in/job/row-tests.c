#include "job/row-tests.h"

#include <math.h>
#include <string.h>

#include "base/suggest.h"
#include "params/param.h"

/* A column's name, a sign, and a value that may be in quotes. */
#define TEST "([^\\s<>=!]+)\\s*(<=|>=|!=|==|<|>|=)\\s*(?|\"([^\"]*)\"|([^\\s<>=!\"]+))"
/* A number that is this near to a limit may be written as that in the table, which has 15 digits.
 */
#define NEAR 1e-14
#define BINS 64

static void
clear_test (gpointer test)
{
  g_free (((TesseraRowTest *) test)->value);
}

static gboolean
find_column (const TesseraTable *table, const gchar *name, guint *column, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree gchar     *list  = NULL;

  for (*column = 0; table->columns[*column].name; ++*column)
    if (g_ascii_strcasecmp (table->columns[*column].name, name) == 0)
      return TRUE;
    else if (! table->columns[*column].setting)
      g_ptr_array_add (names, (gpointer) table->columns[*column].name);
  list = tessera_join_names (names);
  tessera_refuse (error, _ ("There is no column '%s'. With these settings, the columns are: %s."),
                  name, list);
  tessera_suggest (name, names, "", error);
  return FALSE;
}

static gboolean
check_value (const TesseraColumn *column, const TesseraRowTest *test, GError **error)
{
  gboolean compares_order
      = ! (test->relations & TESSERA_BELOW) != ! (test->relations & TESSERA_ABOVE);

  if ((compares_order || tessera_column_holds_numbers (column)) && isnan (test->number))
    return tessera_refuse (
        error,
        _ ("'%s' is not a number. Write decimals with a point, and a space between two conditions."),
        test->value);
  if (column->is_truth
      && (compares_order || ! g_strv_contains (TESSERA_LIST ("true", "false"), test->value)))
    return tessera_refuse (error, _ ("Write %s=true or %s=false."), column->name, column->name);
  return TRUE;
}

static gboolean
add_test (GArray *tests, const GMatchInfo *match, const TesseraTable *table, GError **error)
{
  g_autofree gchar *name = g_match_info_fetch (match, 1), *sign = g_match_info_fetch (match, 2);
  TesseraRowTest    test = { .value = g_match_info_fetch (match, 3) };
  gchar            *end;

  test.number    = g_ascii_strtod (test.value, &end);
  test.number    = *end || end == test.value ? NAN : test.number;
  test.relations = *sign == '!' ? TESSERA_BELOW | TESSERA_ABOVE
                                : (*sign == '<') * TESSERA_BELOW + (*sign == '>') * TESSERA_ABOVE
                                      + (strchr (sign, '=') != NULL) * TESSERA_EQUAL;
  g_array_append_val (tests, test);
  return find_column (table, name, &g_array_index (tests, TesseraRowTest, tests->len - 1).column,
                      error)
         && check_value (
             &table->columns[g_array_index (tests, TesseraRowTest, tests->len - 1).column], &test,
             error);
}

GArray *
tessera_row_tests_parse (const gchar *text, const TesseraTable *table, GError **error)
{
  g_autoptr (GArray) tests = g_array_new (FALSE, FALSE, sizeof (TesseraRowTest));
  g_autoptr (GRegex) regex
      = *text ? g_regex_new (TEST "(?:\\s+|$)", G_REGEX_ANCHORED, 0, NULL) : NULL;

  g_array_set_clear_func (tests, clear_test);
  for (text += strspn (text, " \t\r\n"); *text;)
    {
      g_autoptr (GMatchInfo) match = NULL;
      gint                   end   = 0;

      if (! g_regex_match (regex, text, 0, &match))
        {
          tessera_refuse (
              error,
              _ ("'%s' is not a condition. Write a column, a sign and a value, such as area>=20."),
              text);
          return NULL;
        }
      if (! add_test (tests, match, table, error))
        return NULL;
      g_match_info_fetch_pos (match, 0, NULL, &end);
      text += end;
    }
  return g_steal_pointer (&tests);
}

/* 0 if either is not a number. */
static guint
relate (gdouble cell, gdouble value)
{
  g_autofree gchar *written
      = fabs (cell - value) < NEAR * fabs (value) ? tessera_number_to_text (cell) : NULL;

  cell = written ? g_ascii_strtod (written, NULL) : cell;
  return (cell < value) * TESSERA_BELOW + (cell == value) * TESSERA_EQUAL
         + (cell > value) * TESSERA_ABOVE;
}

static gboolean
holds (const TesseraRowTest *test, const TesseraRows *rows, guint row)
{
  const TesseraColumn *column = &rows->table->columns[test->column];
  g_autofree gchar    *text   = NULL;

  if (tessera_column_holds_numbers (column))
    return (relate (tessera_rows_get_number (rows, row, test->column), test->number)
            & test->relations)
           != 0;
  text = tessera_rows_get_text (rows, row, test->column);
  if (*text && ! isnan (test->number)
      && (column->type == TESSERA_COLUMN_PAGE || tessera_column_is_number (column, text)))
    return (relate (g_ascii_strtod (text, NULL), test->number) & test->relations) != 0;
  return g_ascii_strcasecmp (text, test->value) == 0
             ? test->relations == TESSERA_EQUAL
             : test->relations == (TESSERA_BELOW | TESSERA_ABOVE);
}

gboolean
tessera_row_tests_hold (const GArray *tests, const TesseraRows *rows, guint row)
{
  for (guint i = 0; i < tests->len; i++)
    if (! holds (&g_array_index (tests, TesseraRowTest, i), rows, row))
      return FALSE;
  return TRUE;
}

void
tessera_row_tests_get_range (const GArray *tests, guint column, gdouble *from, gdouble *to)
{
  *from = -INFINITY;
  *to   = INFINITY;
  for (guint i = 0; i < tests->len; i++)
    {
      const TesseraRowTest *test = &g_array_index (tests, TesseraRowTest, i);

      if (test->column == column && ! (test->relations & TESSERA_BELOW))
        *from = fmax (*from, test->number);
      if (test->column == column && ! (test->relations & TESSERA_ABOVE))
        *to = fmin (*to, test->number);
    }
}

GPtrArray *
tessera_row_tests_split (const gchar *text)
{
  g_autoptr (GRegex)     regex = g_regex_new (TEST, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray             *tests = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_auto (GStrv) groups = g_match_info_fetch_all (match);

      g_ptr_array_add (tests, g_strdupv (groups + 1));
    }
  return tests;
}

void
tessera_row_tests_append (GString *text, const gchar *column, const gchar *sign, const gchar *value)
{
  const gchar *quote = ! *value || strpbrk (value, " <>=!") ? "\"" : "";

  g_string_append_printf (text, "%s%s%s%s%s%s", text->len ? " " : "", column, sign, quote, value,
                          quote);
}

static void
append_limit (GString *text, const gchar *column, const gchar *sign, gdouble number)
{
  g_autofree gchar *value = isfinite (number) ? tessera_number_to_text (number) : NULL;

  if (value)
    tessera_row_tests_append (text, column, sign, value);
}

gchar *
tessera_row_tests_set_range (const gchar *text, const gchar *column, gdouble from, gdouble to)
{
  g_autoptr (GPtrArray) tests   = tessera_row_tests_split (text);
  GString              *changed = g_string_new (NULL);

  for (guint i = 0; i < tests->len; i++)
    {
      GStrv words = tests->pdata[i];

      if (g_ascii_strcasecmp (words[0], column) != 0)
        tessera_row_tests_append (changed, words[0], words[1], words[2]);
    }
  append_limit (changed, column, ">=", from);
  append_limit (changed, column, "<=", to);
  return g_string_free (changed, FALSE);
}

TesseraHistogram
tessera_rows_take_histogram (const TesseraRows *rows, guint column)
{
  TesseraHistogram histogram = { g_new0 (guint64, BINS), BINS, INFINITY };
  gdouble          most      = -INFINITY;

  for (guint row = 0; row < rows->rows->len; row++)
    if (isfinite (tessera_rows_get_number (rows, row, column)))
      {
        histogram.origin = fmin (histogram.origin, tessera_rows_get_number (rows, row, column));
        most             = fmax (most, tessera_rows_get_number (rows, row, column));
      }
  histogram.whole
      = rows->table->columns[column].type == TESSERA_COLUMN_COUNT && most - histogram.origin < BINS;
  histogram.step
      = histogram.whole || ! (most > histogram.origin) ? 1 : (most - histogram.origin) / BINS;
  for (guint row = 0; row < rows->rows->len; row++)
    if (isfinite (tessera_rows_get_number (rows, row, column)))
      histogram.counts[(gint) fmin ((tessera_rows_get_number (rows, row, column) - histogram.origin)
                                        / histogram.step,
                                    BINS - 1)]++;
  return histogram;
}
