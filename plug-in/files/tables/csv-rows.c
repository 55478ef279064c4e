#include "files/tables/csv-rows.h"

#include <locale.h>
#include <math.h>

#include "files/tables/table-layout.h"
#include "files/text-file.h"

typedef union
{
  gdouble number;
  gchar  *text;
} Cell;

/* Returns where the next row begins. */
static const gchar *
read_row (const TesseraLayout *layout, const gchar *row, GArray *fields)
{
  const gchar *end = tessera_csv_split (row, layout->dialect.separator, fields);

  return end ? tessera_csv_skip_lines (end) : "";
}

/* NULL for the fields that every table has, and for the user's own. */
static const TesseraColumn *
declared_at (const TesseraLayout *layout, guint field)
{
  gint column = g_array_index (layout->columns, gint, field);

  return column < 0 ? NULL : &layout->table->columns[column];
}

static const gchar *
label_of (gint column)
{
  return column == TESSERA_COLUMN_OF_FILE    ? N_ ("File")
         : column == TESSERA_COLUMN_OF_LAYER ? N_ ("Layer")
         : column == TESSERA_COLUMN_OF_NOTES ? N_ ("Notes")
                                             : NULL;
}

static TesseraRows *
rows_new (const TesseraLayout *layout, const GArray *names)
{
  guint                     n       = layout->columns->len;
  g_autofree TesseraColumn *columns = g_new0 (TesseraColumn, n + 1);

  for (guint i = 0; i < n; i++)
    {
      const TesseraColumn *own  = declared_at (layout, i);
      g_autofree gchar    *name = tessera_csv_get_text (names, (gint) i),
                       *valid   = g_utf8_make_valid (name, -1);

      columns[i]
          = (TesseraColumn){ g_intern_string (valid), TESSERA_COLUMN_TEXT, i * sizeof (Cell) };
      columns[i].label = label_of (g_array_index (layout->columns, gint, i));
      if (! own)
        continue;
      columns[i].type     = tessera_column_holds_numbers (own) ? own->type : TESSERA_COLUMN_TEXT;
      columns[i].label    = own->label;
      columns[i].quantity = own->quantity;
      columns[i].is_truth = own->is_truth;
      columns[i].is_unit  = own->is_unit;
    }
  return tessera_rows_new (&(TesseraTable){ NULL, columns, n * sizeof (Cell) }, NULL);
}

static void
add_row (TesseraRows *rows, const TesseraLayout *layout, const GArray *fields)
{
  g_autofree Cell      *cells = g_malloc (rows->table->row_size);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < layout->columns->len; i++)
    {
      g_autofree gchar *text = tessera_csv_get_text (fields, (gint) i);
      gdouble           step;

      if (! tessera_column_holds_numbers (&rows->table->columns[i]))
        g_ptr_array_add (texts, cells[i].text = g_utf8_make_valid (text, -1));
      else if (! tessera_csv_parse_number (text, &layout->dialect, &cells[i].number, &step))
        cells[i].number = NAN;
    }
  tessera_rows_add (rows, cells);
}

/* A setting is shown only where it tells rows apart, as it does those of two runs in one file. */
static gboolean
is_worth_showing (const TesseraRows *rows, guint field, const TesseraColumn *own)
{
  g_autofree gchar *usual   = own && own->type > TESSERA_COLUMN_PERCENT && rows->rows->len
                                  ? tessera_rows_get_text (rows, 0, field)
                                  : g_strdup ("");
  gboolean          differs = field == 0;

  for (guint row = 0; ! differs && row < rows->rows->len; row++)
    {
      g_autofree gchar *text = tessera_rows_get_text (rows, row, field);

      differs = ! g_str_equal (text, usual);
    }
  return differs;
}

/* The file comes first, then the columns that the filter's dialog lists, and then the rest. */
static const gchar *const *
choose_shown (const TesseraRows *rows, const TesseraLayout *layout)
{
  const gchar **shown = g_new0 (const gchar *, layout->columns->len + 1), **next = shown;

  for (gint rank = 0; rank < 2; rank++)
    for (guint i = 0; i < layout->columns->len; i++)
      {
        const TesseraColumn *own    = declared_at (layout, i);
        gint                 column = g_array_index (layout->columns, gint, i);
        gboolean             is_first
            = own ? layout->table->shown && g_strv_contains (layout->table->shown, own->name)
                  : column != TESSERA_COLUMN_OF_NOTES;

        if (is_first == (rank == 0) && column != TESSERA_COLUMN_OF_RECORD
            && is_worth_showing (rows, i, own))
          *next++ = rows->table->columns[i].name;
      }
  return shown;
}

TesseraRows *
tessera_csv_to_rows (const TesseraTable *table, const gchar *csv, guint most)
{
  g_auto (TesseraLayout) layout = { 0 };
  const gchar           *row    = tessera_layout_read (&layout, table, csv, NULL);
  g_autoptr (GArray)     fields = tessera_csv_fields_new ();
  g_autoptr (GPtrArray)  starts = g_ptr_array_new ();
  TesseraRows           *rows;

  if (! row)
    return NULL;
  for (; *row; row = read_row (&layout, row, fields))
    g_ptr_array_add (starts, (gpointer) row);
  read_row (&layout, tessera_skip_byte_order_mark (csv), fields);
  rows = rows_new (&layout, fields);
  for (guint i = 0; i < starts->len; i++)
    {
      read_row (&layout, starts->pdata[starts->len > most ? starts->len - 1 - i : i], fields);
      add_row (rows, &layout, fields);
    }
  rows->table->shown = choose_shown (rows, &layout);
  return rows;
}

gchar *
tessera_csv_to_tabs (const TesseraTable *table, const gchar *csv)
{
  g_auto (TesseraLayout) layout = { 0 };
  g_autoptr (GArray)     fields = tessera_csv_fields_new ();
  GString               *text   = g_string_new (NULL);

  for (csv
       = tessera_layout_read (&layout, table, csv, NULL) ? tessera_skip_byte_order_mark (csv) : "";
       *csv;)
    {
      csv = read_row (&layout, csv, fields);
      for (guint i = 0; i < fields->len; i++)
        {
          g_autofree gchar *plain = tessera_csv_get_text (fields, (gint) i), *cell = NULL;
          gdouble           number, step;
          gboolean is_figure = tessera_csv_parse_number (plain, &layout.dialect, &number, &step);

          cell = tessera_csv_protect (is_figure ? g_strdelimit (plain, ",", '.') : plain, is_figure,
                                      *localeconv ()->decimal_point);
          g_string_append_printf (text, "%s%c", g_strdelimit (cell, "\t\r\n", ' '),
                                  i + 1 < fields->len ? '\t' : '\n');
        }
    }
  return g_string_free (text, FALSE);
}
