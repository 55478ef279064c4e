#include "batch/own-rows.h"

#include <math.h>
#include <string.h>

#include "files/csv.h"
#include "job/provenance.h"

struct TesseraOwnRows
{
  const TesseraTable *table;
  const TesseraJob   *prototype;
  const gchar        *layer;
  guint               n_columns, page_at, version_at, options_at;
  GPtrArray          *settings;   /* for each column, the cell that this run writes, or NULL */
  const GPtrArray    *keys;       /* as in the plan, or NULL */
  GHashTable         *key_counts; /* how often each is among them */
  GHashTable         *pages;      /* "PAGE FILE" to its Rows */
  GHashTable *rowless; /* "TABLE PAGE FILE", where a row says that there are none in TABLE */
};

/* A row that agrees with this run in all that it says. */
typedef struct
{
  TesseraSpan span;
  /* It has no options string: it is of format 1, or a long one stands only above
   * it.  Then it is this run's if the rows around it have this run's keys.
   */
  gboolean by_keys;
  gchar   *key;
  GStrv    old_cells; /* of a row of format 1 */
} Row;

/* Takes over the key, and returns its new count. */
static guint
count_up (GHashTable *counts, gchar *key)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key)) + 1;

  g_hash_table_insert (counts, key, GUINT_TO_POINTER (count));
  return count;
}

static void
clear_row (gpointer data)
{
  Row *row = data;

  g_free (row->key);
  g_strfreev (row->old_cells);
}

TesseraOwnRows *
tessera_own_rows_new (const TesseraTable *table, const TesseraJob *prototype, const gchar *layer)
{
  TesseraOwnRows         *self = g_new (TesseraOwnRows, 1);
  g_autoptr (TesseraRows) none = tessera_rows_new (table, prototype);

  *self = (TesseraOwnRows){
    table,
    prototype,
    layer,
    tessera_table_count_columns (table),
    .page_at    = tessera_table_find_column_of_type (table, TESSERA_COLUMN_PAGE),
    .version_at = tessera_table_find_column_of_type (table, TESSERA_COLUMN_VERSION),
    .options_at = tessera_table_find_column_of_type (table, TESSERA_COLUMN_OPTIONS),
    .settings   = g_ptr_array_new_with_free_func (g_free),
    .keys       = table == prototype->filter->tables ? prototype->plan.keys : NULL,
    .key_counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .pages
    = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref),
    .rowless = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  for (guint i = 0; i < self->n_columns; i++)
    g_ptr_array_add (self->settings, none->settings->pdata[i]
                                         ? g_strstrip (g_strdup (none->settings->pdata[i]))
                                         : NULL);
  for (guint i = 0; self->keys && i < self->keys->len; i++)
    count_up (self->key_counts, g_ascii_strdown (self->keys->pdata[i], -1));
  return self;
}

void
tessera_own_rows_free (TesseraOwnRows *self)
{
  g_ptr_array_unref (self->settings);
  g_hash_table_unref (self->key_counts);
  g_hash_table_unref (self->pages);
  g_hash_table_unref (self->rowless);
  g_free (self);
}

void
tessera_own_rows_forget (TesseraOwnRows *self)
{
  g_hash_table_remove_all (self->pages);
  g_hash_table_remove_all (self->rowless);
}

/* A spreadsheet saves true as TRUE, and 50 as 50.00. */
static gboolean
same_value (const gchar *ours, const gchar *theirs)
{
  gchar  *our_end, *their_end;
  gdouble a = g_ascii_strtod (ours, &our_end), b = g_ascii_strtod (theirs, &their_end);

  if (*ours && *theirs && ! *our_end && ! *their_end)
    return fabs (a - b) <= 1e-9 * fabs (a);
  return g_ascii_strcasecmp (ours, theirs) == 0;
}

/* The cells of the table's own columns.  Those that the row lacks are empty. */
static GStrv
get_cells (const TesseraOwnRows *self, const GPtrArray *fields, gboolean is_format_1)
{
  GStrv cells = g_new0 (gchar *, self->n_columns + 1);
  guint there
      = MIN (fields->len, TESSERA_CSV_FIRST_COLUMN
                              + (is_format_1 ? self->table->format_1_columns : self->n_columns));

  /* A spreadsheet may pad cells with spaces, which matter only in the file's name. */
  for (guint i = 0, at = TESSERA_CSV_FIRST_COLUMN; i < self->n_columns; i++, at++)
    cells[i] = g_strdup (at < there ? tessera_csv_plain_name (g_strstrip (fields->pdata[at])) : "");
  return cells;
}

/* A spreadsheet has many ways to write a number, such as (1) for -1.  So where the
 * options string agrees, the column of a numeric argument is not compared.
 */
static gboolean
is_numeric_argument (const TesseraOwnRows *self, const TesseraColumn *column)
{
  g_autofree gchar   *name  = g_strdelimit (g_strdup (column->name), "_", '-');
  const TesseraParam *param = tessera_schema_find (&self->prototype->filter->schema, name);

  return param && (param->type == TESSERA_PARAM_INT || param->type == TESSERA_PARAM_DOUBLE);
}

static gboolean
has_our_settings (const TesseraOwnRows *self, GStrv cells, gboolean old)
{
  const gchar *ours = self->settings->pdata[self->options_at], *theirs = cells[self->options_at];
  const TesseraTable *table      = self->table;
  gboolean            by_options = ! old && strcmp (ours, theirs) == 0;

  for (guint i = 0; cells[i] && (! old || i < table->format_1_columns); i++)
    if (table->columns[i].type == TESSERA_COLUMN_SETTING
        && ! same_value (self->settings->pdata[i], cells[i])
        && ! (by_options && is_numeric_argument (self, &table->columns[i])))
      return FALSE;
  if (old)
    return ! table->owns_format_1_row
           || table->owns_format_1_row (self->prototype, NULL, (const gchar *const *) cells);
  return by_options || (! *theirs && strlen (ours) > TESSERA_LONGEST_REPEATED_SETTINGS);
}

static gchar *
name_page (const gchar *file, guint page)
{
  return g_strdup_printf ("%u %s", page, file);
}

static void
add_row (TesseraOwnRows *self, const GPtrArray *fields, gboolean is_format_1, TesseraSpan span)
{
  g_auto (GStrv)    cells = get_cells (self, fields, is_format_1);
  gboolean          old   = self->table->format_1_columns && ! *cells[self->version_at];
  g_autofree gchar *page  = NULL;
  Row               row   = { span };
  GArray           *rows;

  if (fields->len < TESSERA_CSV_FIRST_COLUMN
      || strcmp (g_strstrip (fields->pdata[1]), self->layer) != 0
      || ! has_our_settings (self, cells, old))
    return;
  page = name_page (tessera_csv_plain_name (fields->pdata[0]),
                    old ? 1 : MIN (g_ascii_strtoull (cells[self->page_at], NULL, 10), G_MAXUINT));
  for (guint i = 0; i < self->n_columns; i++)
    if (self->table->columns[i].counts_rows_of && same_value ("0", cells[i]))
      g_hash_table_add (self->rowless,
                        g_strjoin (" ", self->table->columns[i].counts_rows_of, page, NULL));

  row.by_keys = self->keys
                && (old
                    || strlen (self->settings->pdata[self->options_at])
                           > TESSERA_LONGEST_REPEATED_SETTINGS);
  row.key       = row.by_keys ? g_ascii_strdown (cells[0], -1) : NULL;
  row.old_cells = old ? g_steal_pointer (&cells) : NULL;
  rows          = g_hash_table_lookup (self->pages, page);
  if (! rows)
    {
      rows = g_array_new (FALSE, FALSE, sizeof (Row));
      g_array_set_clear_func (rows, clear_row);
      g_hash_table_insert (self->pages, g_steal_pointer (&page), rows);
    }
  g_array_append_val (rows, row);
}

void
tessera_own_rows_read (TesseraOwnRows *self, const gchar *text, gsize start, gboolean is_format_1)
{
  for (const gchar *next = text + start; *next; start = next - text)
    {
      g_autoptr (GPtrArray) fields = tessera_csv_read_row (&next);

      add_row (self, fields, is_format_1, (TesseraSpan){ start, next - text });
    }
}

static gboolean
has_last_key (const TesseraOwnRows *self, const Row *row)
{
  return g_ascii_strcasecmp (row->key, self->keys->pdata[self->keys->len - 1]) == 0;
}

/* Takes the rows, from `*next` on, that one run wrote, and says whether they have
 * this run's keys.  The last key, which is the row for the rest, may have been deleted.
 *
 * A run ends before a key that it has had, or with its last key.  But if the
 * page was measured only once, a spreadsheet may have sorted that one to any place.
 */
static gboolean
take_run (const TesseraOwnRows *self, const GPtrArray *rows, guint *next, gboolean only_once)
{
  g_autoptr (GHashTable) seen    = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint                  found   = 0;
  gboolean               foreign = FALSE, ended = FALSE;

  for (; *next < rows->len && (only_once || ! ended); ++*next)
    {
      const Row *row  = rows->pdata[*next];
      guint      ours = GPOINTER_TO_UINT (g_hash_table_lookup (self->key_counts, row->key));

      if (ours > 0 && count_up (seen, g_strdup (row->key)) > ours)
        break;
      foreign |= ours == 0;
      ended |= has_last_key (self, row);
      found += ! has_last_key (self, row);
    }
  return ! foreign && found == self->keys->len - 1;
}

static void
add_runs_with_our_keys (const TesseraOwnRows *self, const GPtrArray *rows, GArray *spans)
{
  guint endings = 0;

  for (guint i = 0; i < rows->len; i++)
    endings += has_last_key (self, rows->pdata[i]);
  for (guint first = 0, next = 0; first < rows->len; first = next)
    {
      gboolean ours = self->keys->len == 1 ? has_last_key (self, rows->pdata[next++])
                                           : take_run (self, rows, &next, endings <= 1);

      for (guint i = first; ours && i < next; i++)
        g_array_append_val (spans, ((const Row *) rows->pdata[i])->span);
    }
}

gint
tessera_span_compare (gconstpointer a, gconstpointer b)
{
  const TesseraSpan *first = a, *second = b;

  return (first->start > second->start) - (first->start < second->start);
}

GArray *
tessera_own_rows_find (const TesseraOwnRows *self,
                       const gchar          *file,
                       guint                 page,
                       const TesseraRows    *replacement)
{
  g_autofree gchar     *name    = name_page (file, page);
  const GArray         *rows    = g_hash_table_lookup (self->pages, name);
  GArray               *spans   = g_array_new (FALSE, FALSE, sizeof (TesseraSpan));
  g_autoptr (GPtrArray) by_keys = g_ptr_array_new ();

  for (guint i = 0; rows && i < rows->len; i++)
    {
      Row *row = &g_array_index (rows, Row, i);

      if (replacement && row->old_cells && self->table->owns_format_1_row
          && ! self->table->owns_format_1_row (self->prototype, replacement,
                                               (const gchar *const *) row->old_cells))
        continue;
      if (row->by_keys)
        g_ptr_array_add (by_keys, row);
      else
        g_array_append_val (spans, row->span);
    }
  add_runs_with_our_keys (self, by_keys, spans);
  g_array_sort (spans, tessera_span_compare);
  return spans;
}

gboolean
tessera_own_rows_count_none (const TesseraOwnRows *self,
                             const gchar          *file,
                             guint                 page,
                             const TesseraTable   *other)
{
  g_autofree gchar *name = name_page (file, page);
  g_autofree gchar *key  = other->param ? g_strjoin (" ", other->param, name, NULL) : NULL;

  return key && g_hash_table_contains (self->rowless, key);
}
