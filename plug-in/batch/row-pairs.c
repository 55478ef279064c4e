/* Pairs the rows that a page has in a table with those that have just been measured. */
#include "batch/row-index.h"

#include <math.h>
#include <string.h>

typedef struct
{
  const TesseraTableFile *file;
  const TesseraRows      *rows;
  TesseraPairs            pairs;
  gint                    key_column; /* which tells one of a picture's rows from another; or -1 */
  gint                    region_column; /* which is part of the key; or -1 */
  GHashTable             *by_key;        /* the indices of the new rows */
  GPtrArray              *old_keys;
} Pairing;

/* A table that has one row for a picture starts with a figure, which is no key. */
static gint
find_key_column (const TesseraTable *table)
{
  for (gint i = 0; table->columns[i].name; i++)
    if (! table->columns[i].setting)
      return table->columns[i].counts_rows_of
                     || (table->columns[i].type != TESSERA_COLUMN_COUNT
                         && table->columns[i].type != TESSERA_COLUMN_COLOR)
                 ? -1
                 : i;
  return -1;
}

static gint
find_region_column (const TesseraLayout *layout)
{
  for (gint i = 0; layout->table->columns[i].name; i++)
    if (layout->table->columns[i].is_region && tessera_layout_find (layout, i) >= 0)
      return i;
  return -1;
}

/* Takes ownership of both. */
static gchar *
join_key (gchar *own, gchar *region)
{
  gchar *key = *region ? g_strconcat (own, " in ", region, NULL) : g_strdup (own);

  g_free (own);
  g_free (region);
  return key;
}

static gchar *
get_text (const Pairing *self, guint row, gint column)
{
  return column < 0 ? g_strdup ("") : tessera_rows_get_text (self->rows, row, column);
}

/* A spreadsheet may save 7 as 7.00, and a colour in capitals. */
static gchar *
read_key (const Pairing *self, const GArray *fields)
{
  const TesseraLayout *layout = &self->file->layout;
  g_autofree gchar    *cell   = tessera_csv_get_word (
           fields, self->key_column < 0 ? -1 : tessera_layout_find (layout, self->key_column));
  gdouble number, step;

  return join_key (
      tessera_csv_parse_number (cell, &layout->dialect, &number, &step)
          ? tessera_number_to_text (number)
          : g_ascii_strdown (cell, -1),
      tessera_csv_get_word (fields, self->region_column < 0
                                        ? -1
                                        : tessera_layout_find (layout, self->region_column)));
}

/* An old cell may be rounded.  An empty one is ignored, since its column may have been added later.
 * Other texts than colours and units are passed over, since a spreadsheet translates truth values.
 */
static gboolean
has_same_cell (const Pairing *self, const gchar *cell, guint row, gint index)
{
  const TesseraColumn *column = &self->rows->table->columns[index];
  g_autofree gchar    *text   = NULL;
  gdouble              found, step, number;

  if (! *cell || column->setting || (column->type == TESSERA_COLUMN_TEXT && ! column->is_unit))
    return TRUE;
  if (! tessera_column_is_number (column, cell))
    {
      text = tessera_rows_get_text (self->rows, row, index);
      return g_ascii_strcasecmp (text, cell) == 0;
    }
  number = tessera_rows_get_number (self->rows, row, index);
  return tessera_csv_parse_number (cell, &self->file->layout.dialect, &found, &step)
         && fabs (found - number) <= MAX (0.5001 * step, 1e-9 * fabs (number));
}

static gboolean
has_same_figures (const Pairing *self, const GArray *fields, guint row)
{
  for (gint i = 0; self->rows->table->columns[i].name; i++)
    {
      g_autofree gchar *cell
          = tessera_csv_get_word (fields, tessera_layout_find (&self->file->layout, i));

      if (! has_same_cell (self, cell, row, i))
        return FALSE;
    }
  return TRUE;
}

static void
index_new_rows (Pairing *self)
{
  for (guint row = 0; row < self->rows->rows->len; row++)
    {
      gchar  *key  = join_key (get_text (self, row, self->key_column),
                               get_text (self, row, self->region_column));
      GArray *list = g_hash_table_lookup (self->by_key, key);

      if (list)
        g_free (key);
      else
        g_hash_table_insert (self->by_key, key, list = g_array_new (FALSE, FALSE, sizeof (guint)));
      g_array_append_val (list, row);
      self->pairs.unpaired[row] = TRUE;
    }
}

/* Pairs an old row with a new one of its key that has no partner yet.  With `fields`, that must
 * have the same figures.  A row that has a partner may then be paired again, since a user may have
 * copied a row; but a second row that does not name its settings is another measurement's.
 */
static void
pair (Pairing *self, guint index, const GArray *fields)
{
  TesseraPairs *pairs = &self->pairs;
  const GArray *list  = g_hash_table_lookup (self->by_key, self->old_keys->pdata[index]);

  for (guint i = 0; list && i < list->len; i++)
    {
      guint row = g_array_index (list, guint, i);

      if (fields ? ! has_same_figures (self, fields, row) : ! pairs->unpaired[row])
        continue;
      pairs->partners[index]
          = pairs->unpaired[row] || g_array_index (pairs->old, TesseraOldRow, index).is_sure
                ? (gint) row
                : TESSERA_PAIR_FOREIGN;
      if (pairs->unpaired[row])
        {
          pairs->unpaired[row] = FALSE;
          pairs->n_unpaired--;
          return;
        }
    }
}

/* Rows that do not name their settings are this run's if they have just its keys.  The last key is
 * that of the row for the rest, which a user may have deleted.
 */
static gboolean
have_our_keys (const Pairing *self, const GPtrArray *keys)
{
  g_autoptr (GHashTable) found = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->old_keys->len; i++)
    if (! g_hash_table_contains (self->by_key, self->old_keys->pdata[i]))
      return FALSE;
    else
      g_hash_table_add (found, self->old_keys->pdata[i]);
  for (guint i = 0; i + 1 < keys->len; i++)
    if (! g_hash_table_contains (found, keys->pdata[i]))
      return FALSE;
  return TRUE;
}

/* Marks the rows that only seemed to be of this measurement. */
static void
mark_foreign (Pairing *self, const GPtrArray *keys)
{
  TesseraPairs *pairs    = &self->pairs;
  gboolean      complete = pairs->n_unpaired == 0,
           others        = keys && keys->len > 1 && ! have_our_keys (self, keys);

  for (guint i = 0; i < pairs->old->len; i++)
    {
      gint *partner = &pairs->partners[i];

      if (g_array_index (pairs->old, TesseraOldRow, i).is_sure || (complete && *partner >= 0))
        continue;
      if (complete || others
          || (keys && ! g_hash_table_contains (self->by_key, self->old_keys->pdata[i])))
        {
          if (*partner >= 0 && ! pairs->unpaired[*partner])
            {
              pairs->unpaired[*partner] = TRUE;
              pairs->n_unpaired++;
            }
          *partner = TESSERA_PAIR_FOREIGN;
        }
    }
}

TesseraPairs
tessera_pairs_find (const TesseraTableFile *file,
                    GArray                 *old,
                    const TesseraRows      *rows,
                    const GPtrArray        *keys)
{
  g_autoptr (GHashTable) by_key
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) old_keys = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray)    fields   = tessera_csv_fields_new ();
  Pairing               self
      = { file,
          rows,
          { old, g_new (gint, old->len), g_new (gboolean, rows->rows->len), rows->rows->len, TRUE },
          find_key_column (rows->table),
          find_region_column (&file->layout),
          by_key,
          old_keys };

  if (self.key_column >= 0 && tessera_layout_find (&file->layout, self.key_column) < 0)
    self.key_column = -1;
  index_new_rows (&self);
  for (guint i = 0; i < old->len; i++)
    {
      tessera_table_file_split (file, g_array_index (old, TesseraOldRow, i).start, fields);
      g_ptr_array_add (old_keys, read_key (&self, fields));
      self.pairs.partners[i] = TESSERA_PAIR_NONE;
      pair (&self, i, fields);
    }
  mark_foreign (&self, keys);
  for (guint i = 0; i < old->len; i++)
    if (self.pairs.partners[i] == TESSERA_PAIR_NONE)
      {
        self.pairs.agree = FALSE;
        pair (&self, i, NULL);
      }
  return self.pairs;
}

void
tessera_pairs_clear (TesseraPairs *self)
{
  g_clear_pointer (&self->old, g_array_unref);
  g_free (self->partners);
  g_free (self->unpaired);
}
