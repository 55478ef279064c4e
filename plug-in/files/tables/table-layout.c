#include "files/tables/table-layout.h"

#include <string.h>

#include "base/threads.h"
#include "files/record.h"
#include "files/text-file.h"
#include "job/provenance.h"

#define FIRST TESSERA_COLUMN_OF_FILE
#define SEPARATORS ",;\t|"
/* A header is looked for this far down, to tell the user that there are lines above it. */
#define MOST_LINES_ABOVE 100
/* The decimal mark is looked for in this many rows. */
#define MOST_ROWS_SEARCHED 1000
/* Turning numbers into text is slow, so threads share the rows, in blocks of this many. */
#define ROWS_A_BLOCK 128

static const gchar *
name_of (const TesseraTable *table, gint column)
{
  static const gchar *const common[] = { "file", "layer", "notes", "record" };

  return column < 0 ? common[column - FIRST] : table->columns[column].name;
}

static gint
column_named (const TesseraTable *table, const gchar *name)
{
  for (gint column = FIRST; name_of (table, column); column++)
    if (g_ascii_strcasecmp (name, name_of (table, column)) == 0)
      return column;
  return TESSERA_NO_COLUMN;
}

static gint
column_at (const TesseraLayout *self, guint field)
{
  return field < self->columns->len ? g_array_index (self->columns, gint, field)
                                    : TESSERA_NO_COLUMN;
}

gint
tessera_layout_find (const TesseraLayout *self, gint column)
{
  return column == TESSERA_NO_COLUMN ? -1 : g_array_index (self->fields, gint, column - FIRST);
}

gint
tessera_layout_find_named (const TesseraLayout *self, const gchar *name)
{
  return tessera_layout_find (self, column_named (self->table, name));
}

static void
begin (TesseraLayout *self, const TesseraTable *table, gchar separator, const gchar *newline)
{
  tessera_layout_clear (self);
  *self = (TesseraLayout){ table,
                           { separator, separator == ';' ? ',' : '.', newline },
                           g_array_new (FALSE, FALSE, sizeof (gint)),
                           g_array_new (FALSE, FALSE, sizeof (gint)) };
  for (gint column = FIRST; name_of (table, column); column++)
    g_array_append_vals (self->fields, &(gint){ -1 }, 1);
}

/* Of two fields with one name, the first is the column, and the second is the user's. */
static void
add_field (TesseraLayout *self, gint column)
{
  if (column != TESSERA_NO_COLUMN && tessera_layout_find (self, column) < 0)
    g_array_index (self->fields, gint, column - FIRST) = (gint) self->columns->len;
  else
    column = TESSERA_NO_COLUMN;
  g_array_append_val (self->columns, column);
}

static void
add_if_missing (TesseraLayout *self, gint column, GString *header)
{
  if (tessera_layout_find (self, column) >= 0)
    return;
  if (self->columns->len > 0)
    g_string_append_c (header, self->dialect.separator);
  g_string_append (header, name_of (self->table, column));
  add_field (self, column);
}

void
tessera_layout_widen (TesseraLayout *self, guint width, GString *header)
{
  while (tessera_layout_lacks_columns (self) && self->columns->len < width)
    {
      g_string_append_c (header, self->dialect.separator);
      add_field (self, TESSERA_NO_COLUMN);
    }
  add_if_missing (self, TESSERA_COLUMN_OF_FILE, header);
  add_if_missing (self, TESSERA_COLUMN_OF_LAYER, header);
  for (gint column = 0; name_of (self->table, column); column++)
    add_if_missing (self, column, header);
  add_if_missing (self, TESSERA_COLUMN_OF_NOTES, header);
  add_if_missing (self, TESSERA_COLUMN_OF_RECORD, header);
}

gboolean
tessera_layout_lacks_columns (const TesseraLayout *self)
{
  for (guint i = 0; i < self->fields->len; i++)
    if (g_array_index (self->fields, gint, i) < 0)
      return TRUE;
  return FALSE;
}

gchar *
tessera_layout_init (TesseraLayout      *self,
                     const TesseraTable *table,
                     TesseraCsvStyle     style,
                     const gchar        *newline)
{
  /* Without the mark, Excel takes UTF-8 for the system's own encoding. */
  GString *header = g_string_new (style == TESSERA_CSV_SEMICOLON ? TESSERA_BYTE_ORDER_MARK : "");

  begin (self, table, style == TESSERA_CSV_SEMICOLON ? ';' : ',', newline);
  tessera_layout_widen (self, 0, header);
  return g_string_free (g_string_append (header, newline), FALSE);
}

void
tessera_layout_clear (TesseraLayout *self)
{
  g_clear_pointer (&self->columns, g_array_unref);
  g_clear_pointer (&self->fields, g_array_unref);
}

/* How many of the columns that a table declares are among the names. */
static guint
count_known (const TesseraTable *table, const GArray *names, gboolean only_figures)
{
  guint known = 0;

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree gchar *name   = tessera_csv_get_word (names, (gint) i);
      gint              column = column_named (table, name);

      known += column >= 0 && ! (only_figures && table->columns[column].setting);
    }
  return known;
}

/* Tables share many names, so a header is that of the table which has the most of its names. */
static gboolean
suits_best (const TesseraTable *table, const GArray *names)
{
  guint own = count_known (table, names, FALSE);

  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    for (guint i = 0; i < tessera_filter_count_tables (*filter); i++)
      if (count_known (&(*filter)->tables[i], names, FALSE) > own)
        return FALSE;
  return count_known (table, names, TRUE) > 0;
}

/* Returns the end of the row, if it is a header of the table with any of the separators. */
static const gchar *
try_header (TesseraLayout *self, const TesseraTable *table, const gchar *row)
{
  g_autoptr (GArray) names = tessera_csv_fields_new ();

  for (const gchar *separator = SEPARATORS; *separator; separator++)
    {
      const gchar *end = tessera_csv_split (row, *separator, names);

      if (! end || names->len < 2 || ! suits_best (table, names))
        continue;
      /* A kill can come between the header's CR and its LF. */
      begin (self, table, *separator,
             *end == '\n'                       ? "\n"
             : *end && end[1] && end[1] != '\n' ? "\r"
                                                : "\r\n");
      for (guint i = 0; i < names->len; i++)
        {
          g_autofree gchar *name = tessera_csv_get_word (names, (gint) i);

          add_field (self, column_named (table, name));
        }
      if (tessera_layout_find (self, TESSERA_COLUMN_OF_FILE) >= 0)
        return end;
    }
  return NULL;
}

/* The mark that a number has, or 0 if it has none or may have a mark between thousands. */
static gchar
find_decimal_mark (const gchar *number)
{
  const gchar *first = strpbrk (number, ".,"), *last = first;
  gsize        before;

  for (const gchar *at = first; at; at = strpbrk (at + 1, ".,"))
    last = at;
  if (! first || ! g_ascii_isdigit (last[1]) || (first != last && *first == *last))
    return 0;
  before = first - number - (*number == '-');
  return first == last && strlen (last) == 4 && before <= 3 && first[-(gssize) before] != '0'
             ? 0
             : *last;
}

/* A German spreadsheet may save commas between the cells, and an English one semicolons. */
static void
read_decimal_mark (TesseraLayout *self, const gchar *row)
{
  g_autoptr (GArray) fields = tessera_csv_fields_new ();

  for (gint n = 0; n < MOST_ROWS_SEARCHED && *row; n++)
    {
      const gchar *end = tessera_csv_split (row, self->dialect.separator, fields);

      for (gint column = 0; end && name_of (self->table, column); column++)
        {
          TesseraColumnType type = self->table->columns[column].type;
          g_autofree gchar *cell
              = type == TESSERA_COLUMN_NUMBER || type == TESSERA_COLUMN_PERCENT
                    ? tessera_csv_get_word (fields, tessera_layout_find (self, column))
                    : NULL;

          if (cell && find_decimal_mark (cell))
            {
              self->dialect.decimal_mark = find_decimal_mark (cell);
              return;
            }
        }
      row = end ? tessera_csv_skip_lines (end) : "";
    }
}

const gchar *
tessera_layout_read (TesseraLayout      *self,
                     const TesseraTable *table,
                     const gchar        *text,
                     GError            **error)
{
  const gchar      *row    = tessera_csv_skip_lines (tessera_skip_byte_order_mark (text));
  const gchar      *end    = try_header (self, table, row);
  g_autofree gchar *wanted = NULL;

  if (end)
    {
      read_decimal_mark (self, tessera_csv_skip_lines (end));
      return tessera_csv_skip_lines (end);
    }
  for (gint n = 0; n < MOST_LINES_ABOVE && *row && ! end; n++)
    {
      row = tessera_csv_skip_lines (row + strcspn (row, "\r\n"));
      end = try_header (self, table, row);
    }
  wanted = tessera_layout_init (self, table, TESSERA_CSV_COMMA, "");
  if (end)
    tessera_fail (
        error,
        _ ("there are lines above its header. Delete them, so that the names of the columns are its first line, and save it as CSV."));
  else
    tessera_fail (
        error, _ ("it has other columns than this table, so name another file. This table has %s."),
        wanted);
  return NULL;
}

static void
append_field (GString *text, const GArray *fields, guint index)
{
  if (fields && index < fields->len)
    g_string_append_len (text, g_array_index (fields, TesseraCsvField, index).start,
                         (gssize) g_array_index (fields, TesseraCsvField, index).length);
}

/* What the user has typed in a row's `notes`, or NULL. */
static gchar *
get_users_notes (const TesseraLayout *self, const GArray *fields)
{
  g_autofree gchar *notes
      = tessera_csv_get_word (fields, tessera_layout_find (self, TESSERA_COLUMN_OF_NOTES));
  g_autofree gchar *record
      = tessera_csv_get_word (fields, tessera_layout_find (self, TESSERA_COLUMN_OF_RECORD));

  return *notes && ! tessera_record_cell_has_notes (record, notes) ? g_steal_pointer (&notes)
                                                                   : NULL;
}

static gchar *
get_cell (const TesseraLayout  *self,
          const TesseraNewRows *rows,
          guint                 row,
          gint                  column,
          const GArray         *old)
{
  g_autofree gchar *users
      = old && column == TESSERA_COLUMN_OF_NOTES ? get_users_notes (self, old) : NULL;

  if (users)
    return g_strjoin (" ", users, strstr (users, rows->notes) ? NULL : rows->notes, NULL);
  if (column < 0)
    return g_strdup (
        ((const gchar *[]){ rows->file, rows->layer, rows->notes, rows->record })[column - FIRST]);
  if (rows->settings && self->table->columns[column].type == TESSERA_COLUMN_OPTIONS)
    return g_strdup (row > 0 && strlen (rows->settings) > TESSERA_LONGEST_REPEATED_SETTINGS
                         ? ""
                         : rows->settings);
  return tessera_rows_get_text (rows->rows, row, column);
}

static guint
begin_field (const TesseraLayout *self, GString *text, guint index)
{
  if (index > 0)
    g_string_append_c (text, self->dialect.separator);
  return index;
}

static void
append_cell (const TesseraLayout  *self,
             GString              *text,
             const TesseraNewRows *rows,
             guint                 row,
             guint                 index,
             const GArray         *old)
{
  gint              column = column_at (self, index);
  g_autofree gchar *cell
      = column == TESSERA_NO_COLUMN ? NULL : get_cell (self, rows, row, column, old);

  if (cell)
    tessera_csv_append (text, &self->dialect, cell,
                        column >= 0
                            && tessera_column_is_number (&self->table->columns[column], cell));
  else
    append_field (text, old, index);
}

void
tessera_layout_append_row (const TesseraLayout  *self,
                           GString              *text,
                           const TesseraNewRows *rows,
                           guint                 row,
                           const GArray         *old)
{
  for (guint i = 0; i < MAX (self->columns->len, old ? old->len : 0); i++)
    append_cell (self, text, rows, row, begin_field (self, text, i), old);
  g_string_append (text, self->dialect.newline);
}

typedef struct
{
  const TesseraLayout  *layout;
  const TesseraNewRows *rows;
  const gboolean       *wanted;
  GString             **blocks;
} Blocks;

/* Long settings stand only in the first row, so the second never repeats it. */
static gboolean
repeats_cell (const Blocks *self, guint row, guint index)
{
  gint column = column_at (self->layout, index);

  return row > 1 && (column < 0 || tessera_rows_repeat_cell (self->rows->rows, row, column));
}

/* Most cells are the same as the one above, and copying that is quicker than making it again. */
static void
write_block (const Blocks *self, guint first, guint end, GString *text)
{
  guint             n      = self->layout->columns->len;
  g_autofree gsize *starts = g_new0 (gsize, n), *lengths = g_new0 (gsize, n);

  for (guint row = first; row < end; row++)
    {
      gboolean has_above = row > first && (! self->wanted || self->wanted[row - 1]);

      if (self->wanted && ! self->wanted[row])
        continue;
      for (guint i = 0; i < n; i++)
        {
          gsize above = starts[begin_field (self->layout, text, i)];

          starts[i] = text->len;
          if (has_above && repeats_cell (self, row, i))
            g_string_append_len (text, text->str + above, (gssize) lengths[i]);
          else
            append_cell (self->layout, text, self->rows, row, i, NULL);
          lengths[i] = text->len - starts[i];
        }
      g_string_append (text, self->layout->dialect.newline);
    }
}

static void
write_blocks (gint first, gint end, gpointer data)
{
  const Blocks *self = data;

  for (guint block = first; block < (guint) end; block++)
    write_block (self, block * ROWS_A_BLOCK,
                 MIN ((block + 1) * ROWS_A_BLOCK, self->rows->rows->rows->len),
                 self->blocks[block] = g_string_new (NULL));
}

void
tessera_layout_append_rows (const TesseraLayout  *self,
                            GString              *text,
                            const TesseraNewRows *rows,
                            const gboolean       *wanted)
{
  gint                 n      = (gint) TESSERA_DIVIDE_UP (rows->rows->rows->len, ROWS_A_BLOCK);
  g_autofree GString **blocks = g_new (GString *, n);

  tessera_threads_share (n, tessera_threads_count_available (), write_blocks,
                         &(Blocks){ self, rows, wanted, blocks });
  for (gint i = 0; i < n; i++)
    {
      g_string_append_len (text, blocks[i]->str, (gssize) blocks[i]->len);
      g_string_free (blocks[i], TRUE);
    }
}

void
tessera_layout_copy_row (const TesseraLayout *self,
                         GString             *text,
                         const GArray        *fields,
                         const gchar         *record)
{
  for (guint i = 0; i < MAX (self->columns->len, fields->len); i++)
    if (column_at (self, begin_field (self, text, i)) == TESSERA_COLUMN_OF_RECORD && record)
      g_string_append (text, record);
    else
      append_field (text, fields, i);
  g_string_append (text, self->dialect.newline);
}

gchar *
tessera_layout_keep_users_cells (const TesseraLayout *self, const GArray *fields)
{
  g_autoptr (GString) text  = g_string_new (NULL);
  g_autofree gchar   *notes = get_users_notes (self, fields);
  gboolean            any   = notes != NULL;

  for (guint i = 0; i < MAX (self->columns->len, fields->len); i++)
    {
      gint              column = column_at (self, begin_field (self, text, i));
      g_autofree gchar *cell
          = column == TESSERA_NO_COLUMN ? tessera_csv_get_word (fields, (gint) i) : NULL;

      any |= cell && *cell;
      if (cell || column == TESSERA_COLUMN_OF_FILE || (column == TESSERA_COLUMN_OF_NOTES && notes))
        append_field (text, fields, i);
    }
  return any ? g_strconcat (text->str, self->dialect.newline, NULL) : NULL;
}
