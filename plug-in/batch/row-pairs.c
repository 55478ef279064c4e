/* Pairs the rows that a page has in a table with those that have just been measured. */
#include "batch/row-index.h"

#include <math.h>
#include <string.h>

/* An object that has been measured again is the same one if it has moved no more pixels than this.
 */
#define FARTHEST_MOVE 4.0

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

/* Takes ownership of the key. */
static void
index_row (Pairing *self, guint row, gchar *key)
{
  GArray *list = g_hash_table_lookup (self->by_key, key);

  if (list)
    g_free (key);
  else
    g_hash_table_insert (self->by_key, key, list = g_array_new (FALSE, FALSE, sizeof (guint)));
  g_array_append_val (list, row);
}

static void
index_new_rows (Pairing *self)
{
  for (guint row = 0; row < self->rows->rows->len; row++)
    {
      index_row (self, row,
                 join_key (get_text (self, row, self->key_column),
                           get_text (self, row, self->region_column)));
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

/* `columns` are those of the table's box. */
static TesseraPoint
find_new_middle (const Pairing *self, guint row, const guint columns[4])
{
  gdouble box[4];

  for (gint i = 0; i < 4; i++)
    box[i] = tessera_rows_get_number (self->rows, row, columns[i]);
  return (TesseraPoint){ box[0] + box[2] / 2, box[1] + box[3] / 2 };
}

/* The key of the square that is `across` and `down` from the one with this point. */
static gchar *
name_square (TesseraPoint point, gint across, gint down)
{
  return g_strdup_printf ("at %.0f %.0f", floor (point.x / FARTHEST_MOVE) + across,
                          floor (point.y / FARTHEST_MOVE) + down);
}

static void
pair_with_nearest (Pairing *self, guint index, const GArray *fields, const guint columns[4])
{
  TesseraPairs *pairs = &self->pairs;
  gdouble       box[4], step, nearest = FARTHEST_MOVE;
  TesseraPoint  old;

  for (gint i = 0; i < 4; i++)
    {
      g_autofree gchar *cell = tessera_csv_get_word (
          fields, tessera_layout_find (&self->file->layout, (gint) columns[i]));

      if (! tessera_csv_parse_number (cell, &self->file->layout.dialect, &box[i], &step))
        return;
    }
  old = (TesseraPoint){ box[0] + box[2] / 2, box[1] + box[3] / 2 };
  for (gint square = 0; square < 9; square++)
    {
      g_autofree gchar *key  = name_square (old, square % 3 - 1, square / 3 - 1);
      const GArray     *list = g_hash_table_lookup (self->by_key, key);

      for (guint i = 0; list && i < list->len; i++)
        {
          guint row        = g_array_index (list, guint, i);
          TesseraPoint new = find_new_middle (self, row, columns);
          gdouble distance = hypot (new.x - old.x, new.y - old.y);

          if (pairs->unpaired[row] && distance <= nearest)
            nearest = distance, pairs->partners[index] = (gint) row;
        }
    }
  if (pairs->partners[index] >= 0)
    {
      pairs->unpaired[pairs->partners[index]] = FALSE;
      pairs->n_unpaired--;
    }
}

/* What a user has written about one object must follow that object, whose number may be another's
 * by now.  What stands alike in all of a picture's rows is about the picture.  Marks the old rows
 * that must not be paired by their numbers.
 */
static void
pair_by_place (Pairing *self, GArray *fields, gboolean *is_settled)
{
  const TesseraTable *table = self->rows->table;
  const GArray       *old   = self->pairs.old;
  guint               columns[4];
  g_autofree gchar   *first     = NULL;
  gboolean            are_alike = old->len > 1;

  if (! table->box)
    return;
  for (gint i = 0; i < 4; i++)
    columns[i] = tessera_table_find_column (table, table->box[i]);
  for (guint i = 0; i < old->len; i++)
    {
      g_autofree gchar *cells = NULL;

      tessera_table_file_split (self->file, g_array_index (old, TesseraOldRow, i).start, fields);
      cells = tessera_layout_keep_users_cells (&self->file->layout, fields);
      first = i == 0 ? g_strdup (cells) : first;
      are_alike &= g_strcmp0 (cells, first) == 0;
      is_settled[i] = cells && self->pairs.partners[i] == TESSERA_PAIR_NONE;
    }
  if (are_alike)
    memset (is_settled, 0, sizeof *is_settled * old->len);
  for (guint row = 0; ! are_alike && row < self->rows->rows->len; row++)
    index_row (self, row, name_square (find_new_middle (self, row, columns), 0, 0));
  for (guint i = 0; i < old->len; i++)
    if (is_settled[i])
      {
        tessera_table_file_split (self->file, g_array_index (old, TesseraOldRow, i).start, fields);
        pair_with_nearest (self, i, fields, columns);
      }
}

/* Pairs the old rows whose figures no new row has. */
static void
pair_changed (Pairing *self, GArray *fields)
{
  TesseraPairs        *pairs      = &self->pairs;
  g_autofree gboolean *is_settled = g_new0 (gboolean, pairs->old->len);

  for (guint i = 0; i < pairs->old->len; i++)
    pairs->agree &= pairs->partners[i] != TESSERA_PAIR_NONE;
  if (! pairs->agree)
    pair_by_place (self, fields, is_settled);
  for (guint i = 0; i < pairs->old->len; i++)
    if (pairs->partners[i] == TESSERA_PAIR_NONE && ! is_settled[i])
      pair (self, i, NULL);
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
  pair_changed (&self, fields);
  return self.pairs;
}

void
tessera_pairs_clear (TesseraPairs *self)
{
  g_clear_pointer (&self->old, g_array_unref);
  g_free (self->partners);
  g_free (self->unpaired);
}
