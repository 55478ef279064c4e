#include "job/table.h"

#include <math.h>
#include <string.h>

#include "job/provenance.h"

guint
tessera_table_find_column_of_type (const TesseraTable *table, TesseraColumnType type)
{
  for (guint i = 0; table->columns[i].name; i++)
    if (table->columns[i].type == type)
      return i;
  g_error ("a table is declared without the columns of provenance.h");
}

guint
tessera_table_find_column (const TesseraTable *table, const gchar *name)
{
  for (guint i = 0; table->columns[i].name; i++)
    if (strcmp (table->columns[i].name, name) == 0)
      return i;
  g_error ("'%s' is declared as a column of a table that lacks it", name);
}

TesseraRows *
tessera_rows_new (const TesseraTable *table, const TesseraJob *job)
{
  TesseraRows *self = g_new (TesseraRows, 1);

  *self = (TesseraRows){ g_memdup2 (table, sizeof *table),
                         g_array_new (FALSE, FALSE, table->row_size),
                         g_ptr_array_new_with_free_func (g_free), g_string_chunk_new (256) };
  for (const TesseraColumn *column = table->columns; column->name; column++)
    g_ptr_array_add (self->settings, column->setting ? column->setting (job, column) : NULL);
  self->table->columns
      = g_memdup2 (table->columns, sizeof *table->columns * (self->settings->len + 1));
  if (table->shown)
    self->table->shown = g_memdup2 (table->shown, sizeof *table->shown
                                                      * (g_strv_length ((GStrv) table->shown) + 1));
  return self;
}

void
tessera_rows_free (TesseraRows *self)
{
  if (! self)
    return;
  g_free ((gpointer) self->table->columns);
  g_free ((gpointer) self->table->shown);
  g_free (self->table);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->settings);
  g_string_chunk_free (self->texts);
  g_free (self);
}

static gboolean
holds_text (const TesseraColumn *column)
{
  return column->type == TESSERA_COLUMN_TEXT || column->type == TESSERA_COLUMN_COLOR;
}

static gpointer
cell_at (const TesseraRows *self, guint row, guint column)
{
  return self->rows->data + row * self->table->row_size + self->table->columns[column].offset;
}

void
tessera_rows_add (TesseraRows *self, gconstpointer row)
{
  g_array_append_vals (self->rows, row, 1);
  for (guint i = 0; i < self->settings->len; i++)
    if (holds_text (&self->table->columns[i]))
      {
        const gchar **text = cell_at (self, self->rows->len - 1, i);

        *text = g_string_chunk_insert_const (self->texts, *text ? *text : "");
      }
}

void
tessera_rows_add_all (TesseraRows *self, const TesseraRows *more)
{
  for (guint row = 0; row < more->rows->len; row++)
    tessera_rows_add (self, more->rows->data + row * more->table->row_size);
}

gboolean
tessera_rows_is_other (const TesseraRows *self, guint row)
{
  for (guint i = 0; i < self->settings->len; i++)
    if (self->table->columns[i].type == TESSERA_COLUMN_COLOR
        && strcmp (*(const gchar **) cell_at (self, row, i), TESSERA_OTHER) == 0)
      return TRUE;
  return FALSE;
}

gdouble
tessera_rows_get_number (const TesseraRows *self, guint row, guint column)
{
  return *(const gdouble *) cell_at (self, row, column);
}

gboolean
tessera_column_holds_numbers (const TesseraColumn *column)
{
  return column->type >= TESSERA_COLUMN_COUNT && column->type <= TESSERA_COLUMN_PERCENT;
}

gboolean
tessera_column_is_in_unit (const TesseraColumn *column)
{
  return column->quantity >= TESSERA_QUANTITY_LENGTH;
}

gboolean
tessera_column_is_number (const TesseraColumn *column, const gchar *text)
{
  gchar *end;

  if (column->type != TESSERA_COLUMN_SETTING && column->type != TESSERA_COLUMN_TEXT)
    return tessera_column_holds_numbers (column);
  (void) g_ascii_strtod (text, &end);
  /* That has skipped white space, which could be a line's end or a file's separator. */
  return ! *end && ! g_ascii_isspace (*text);
}

gboolean
tessera_rows_lack (const TesseraRows *self, guint column)
{
  gboolean lacks = tessera_column_holds_numbers (&self->table->columns[column]);

  if (self->table->columns[column].is_region)
    return self->rows->len == 0 || ! **(const gchar **) cell_at (self, 0, column);
  for (guint row = 0; lacks && row < self->rows->len; row++)
    lacks = isnan (tessera_rows_get_number (self, row, column));
  return lacks;
}

/* `sign` is -1 to turn the order round. */
static gint
compare_cells (const TesseraColumn *column, gconstpointer a, gconstpointer b, gint sign)
{
  gdouble one, other;

  if (! tessera_column_holds_numbers (column))
    return holds_text (column)
               ? sign * g_strcmp0 (*(const gchar *const *) a, *(const gchar *const *) b)
               : 0;
  one   = *(const gdouble *) a;
  other = *(const gdouble *) b;
  return isnan (one) || isnan (other) ? ! isnan (other) - ! isnan (one)
                                      : sign * ((one > other) - (one < other));
}

gboolean
tessera_rows_equal (const TesseraRows *self, const TesseraRows *other)
{
  gboolean equal
      = self->rows->len == other->rows->len && self->settings->len == other->settings->len;

  for (guint i = 0; equal && i < self->settings->len; i++)
    equal = strcmp (self->table->columns[i].name, other->table->columns[i].name) == 0;
  for (guint row = 0; equal && row < self->rows->len; row++)
    for (guint i = 0; equal && i < self->settings->len; i++)
      equal = compare_cells (&self->table->columns[i], cell_at (self, row, i),
                             cell_at (other, row, i), 1)
              == 0;
  return equal;
}

gboolean
tessera_rows_repeat_cell (const TesseraRows *self, guint row, guint column)
{
  const TesseraColumn *own = &self->table->columns[column];

  if (self->settings->pdata[column])
    return TRUE;
  return holds_text (own)
             ? compare_cells (own, cell_at (self, row, column), cell_at (self, row - 1, column), 1)
                   == 0
             : memcmp (cell_at (self, row, column), cell_at (self, row - 1, column),
                       sizeof (gdouble))
                   == 0;
}

typedef struct
{
  const TesseraRows *rows;
  gint               column, sign;
} Sorting;

static gint
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorting *self = data;

  return compare_cells (&self->rows->table->columns[self->column],
                        cell_at (self->rows, *(const guint *) a, self->column),
                        cell_at (self->rows, *(const guint *) b, self->column), self->sign);
}

GArray *
tessera_rows_sort (const TesseraRows *self, gint column, gboolean descending)
{
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (guint), self->rows->len);

  for (guint row = 0; row < self->rows->len; row++)
    g_array_append_val (order, row);
  if (column >= 0)
    g_array_sort_with_data (order, compare_rows, &(Sorting){ self, column, descending ? -1 : 1 });
  return order;
}

gchar *
tessera_rows_get_text (const TesseraRows *self, guint row, guint column)
{
  const gchar *setting = self->settings->pdata[column];
  gdouble      number;

  if (setting)
    return g_strdup (row > 0 && strlen (setting) > TESSERA_LONGEST_REPEATED_SETTINGS ? ""
                                                                                     : setting);
  if (holds_text (&self->table->columns[column]))
    return g_strdup (*(const gchar **) cell_at (self, row, column));
  number = tessera_rows_get_number (self, row, column);
  return isnan (number) ? g_strdup ("") : tessera_number_to_text (number);
}
