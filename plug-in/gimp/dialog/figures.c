#include "gimp/dialog/figures.h"

#include <locale.h>

#include "files/tables/csv.h"
#include "files/tables/job-files.h"
#include "gimp/dialog/column-histogram.h"
#include "gimp/dialog/panes.h"
#include "gimp/dialog/save-table.h"
#include "gimp/dialog/widgets.h"
#include "gimp/origin.h"
#include "params/condition.h"
#include "params/wording.h"

#define LEAST_LIST_HEIGHT 80
#define ICON_WIDTH 30
#define MOST_ROWS_TOLD 32

/* Columns that only repeat the settings are left out.  The rows are in the order of `list`, or in
 * their own if that is NULL.
 */
static void
append_for_spreadsheet (GString *text, const TesseraRows *rows, GtkWidget *list)
{
  const TesseraColumn *columns = rows->table->columns;

  for (guint line = 0; line <= rows->rows->len; line++)
    {
      const gchar *separator = "";
      guint        row       = line && list ? tessera_list_get_row (list, line - 1) : line - 1;

      for (guint i = 0; columns[i].name; i++)
        if (! columns[i].setting)
          {
            g_autofree gchar *plain
                = line ? tessera_rows_get_text (rows, row, i) : g_strdup (columns[i].name);
            g_autofree gchar *cell
                = tessera_csv_protect (plain, line && tessera_column_is_number (&columns[i], plain),
                                       *localeconv ()->decimal_point);

            g_string_append (text, separator);
            g_string_append (text, g_strdelimit (cell, "\t\r\n", ' '));
            separator = "\t";
          }
      g_string_append_c (text, '\n');
    }
}

static void
copy_tables (TesseraFigures *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < self->lists->len; i++)
    append_for_spreadsheet (g_string_append (text, i ? "\n" : ""),
                            self->job->results.tables->pdata[i], self->lists->pdata[i]);
  tessera_copy_text (self->head, text->str);
}

static gchar *
get_csv (guint table, gpointer data)
{
  const TesseraFigures *self  = data;
  g_autofree gchar     *file  = tessera_image_name_for_table (self->image);
  g_autofree gchar     *layer = gimp_item_get_name (self->drawable);

  return tessera_job_to_csv (self->job, table, file, layer ? layer : "");
}

static void
save_table (TesseraFigures *self)
{
  g_autofree gchar *saved
      = tessera_save_table (self->head, self->filter, self->lists->len, self->image, get_csv, self);

  if (! saved)
    return;
  gtk_label_set_text (GTK_LABEL (self->saved), saved);
  tessera_widget_set_shown (self->saved, TRUE);
}

static void
pack (GtkWidget *box, GtkWidget *widget, gboolean expand)
{
  gtk_box_pack_start (GTK_BOX (box), widget, expand, TRUE, 0);
}

static GtkWidget *
add_small_note (const TesseraFigures *self)
{
  GtkWidget *label = tessera_small_note_new (TESSERA_SIDE_TEXT_WIDTH);

  tessera_widget_set_shown (label, FALSE);
  pack (self->head, label, FALSE);
  return label;
}

static void
add_buttons (TesseraFigures *self)
{
  self->buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  tessera_table_buttons_add (self->buttons, TRUE, G_CALLBACK (save_table), G_CALLBACK (copy_tables),
                             self);
  gtk_widget_set_sensitive (self->buttons, FALSE);
  pack (self->head, self->buttons, FALSE);
  self->saved = add_small_note (self);
}

static void
build_head (TesseraFigures *self)
{
  /* Zeros hold the summary's place, so that the settings do not jump when it comes. */
  g_autoptr (TesseraReturns) zeros = tessera_returns_new (&self->filter->returns);
  g_autofree gchar          *text  = tessera_filter_summarize (self->filter, zeros);

  self->head    = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  self->summary = tessera_bold_note_new (TESSERA_SIDE_TEXT_WIDTH);
  gtk_container_set_border_width (GTK_CONTAINER (self->head),
                                  text || self->filter->tables ? TESSERA_NEAR : 0);
  gtk_label_set_text (GTK_LABEL (self->summary), text ? text : "");
  tessera_widget_set_shown (self->summary, text != NULL);
  pack (self->head, self->summary, FALSE);
  self->warning_text = tessera_bold_note_new (TESSERA_SIDE_TEXT_WIDTH - ICON_WIDTH);
  self->warning      = tessera_box_new (
           GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR,
           gtk_image_new_from_icon_name (GIMP_ICON_DIALOG_WARNING, GTK_ICON_SIZE_LARGE_TOOLBAR), FALSE,
           self->warning_text, TRUE, NULL);
  tessera_widget_set_shown (self->warning, FALSE);
  pack (self->head, self->warning, FALSE);
  self->scale = add_small_note (self);
  if (self->filter->tables)
    add_buttons (self);
}

/* A list of regions is hidden until there are some. */
static void
build_tables (TesseraFigures *self)
{
  gboolean has_any = FALSE;

  self->tables = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR);
  for (guint i = 0; i < tessera_filter_count_tables (self->filter); i++)
    {
      const TesseraTable *table = &self->filter->tables[i];
      GtkWidget          *list
          = table->shown ? tessera_list_new (table->box ? self->chosen : NULL, self->data) : NULL;

      g_ptr_array_add (self->lists, list);
      if (! list)
        continue;
      pack (self->tables, tessera_scroller_new (list, -1, LEAST_LIST_HEIGHT), i == 0);
      tessera_widget_set_shown (gtk_widget_get_parent (list), ! table->is_shown_for_regions);
      has_any |= ! table->is_shown_for_regions;
    }
  if (tessera_filter_lists_things (self->filter))
    pack (self->tables, self->histogram = tessera_column_histogram_new (), FALSE);
  tessera_widget_set_shown (self->tables, has_any);
}

void
tessera_figures_init (TesseraFigures *self)
{
  self->lists = g_ptr_array_new ();
  build_head (self);
  build_tables (self);
}

static void
fill_lists (const TesseraFigures *self, const TesseraJob *job)
{
  gboolean own_colors
      = job->filter->own_colors && tessera_condition_holds (job->filter->own_colors, job->settings);
  gboolean has_any = FALSE;

  for (guint i = 0; i < self->lists->len; i++)
    if (self->lists->pdata[i])
      {
        const TesseraRows *rows     = job->results.tables->pdata[i];
        gboolean           is_shown = ! rows->table->is_shown_for_regions || rows->rows->len > 1;

        tessera_list_fill (self->lists->pdata[i], rows, own_colors ? &job->source.encoding : NULL);
        gtk_widget_set_visible (gtk_widget_get_parent (self->lists->pdata[i]), is_shown);
        has_any |= is_shown;
      }
  if (self->histogram)
    tessera_column_histogram_fill (self->histogram, job->results.tables->pdata[0]);
  gtk_widget_set_visible (self->tables, has_any);
}

void
tessera_figures_show (TesseraFigures *self, const TesseraJob *job)
{
  g_autofree gchar *summary
      = job ? tessera_filter_summarize (job->filter, job->results.returns) : NULL;

  gtk_widget_set_sensitive (self->summary, job != NULL);
  gtk_widget_set_sensitive (self->tables, job != NULL);
  if (self->buttons)
    gtk_widget_set_sensitive (self->buttons, job != NULL);
  /* The file no longer has what is shown. */
  if (self->buttons && ! job)
    gtk_widget_hide (self->saved);
  if (! job)
    return;
  self->job = job;
  gtk_label_set_text (GTK_LABEL (self->summary), summary ? summary : "");
  gtk_widget_set_visible (self->summary, summary != NULL);
  gtk_label_set_text (GTK_LABEL (self->scale), job->results.scale ? job->results.scale : "");
  gtk_widget_set_visible (self->scale, job->results.scale != NULL);
  fill_lists (self, job);
}

void
tessera_figures_warn (const TesseraFigures *self, const gchar *text)
{
  g_autofree gchar *reworded = tessera_schema_reword (&self->filter->schema, text);

  gtk_label_set_text (GTK_LABEL (self->warning_text), reworded);
  gtk_widget_set_visible (self->warning, *text != '\0');
}

void
tessera_figures_clear (TesseraFigures *self)
{
  g_clear_pointer (&self->lists, g_ptr_array_unref);
}

static void
append_for_message (GString *text, const TesseraRows *rows)
{
  const gchar *const *shown
      = rows->table->is_shown_for_regions && rows->rows->len < 2 ? NULL : rows->table->shown;
  g_autofree gchar *unit
      = tessera_rows_get_unit (rows) ? tessera_area_unit_show (tessera_rows_get_unit (rows)) : NULL;

  for (guint row = 0; shown && row < MIN (rows->rows->len, MOST_ROWS_TOLD); row++)
    for (guint i = 0, told = 0; shown[i]; i++)
      {
        guint             column = tessera_table_find_column (rows->table, shown[i]);
        g_autofree gchar *cell
            = tessera_rows_show (rows, row, column, tessera_rows_choose_decimals (rows, column));

        if (*cell || ! rows->table->columns[column].is_region)
          g_string_append_printf (text, "%s%s", told++ ? "\t" : text->len ? "\n" : "", cell);
        if (unit && rows->table->columns[column].quantity == TESSERA_QUANTITY_AREA)
          g_string_append_printf (text, " %s", unit);
      }
  if (shown && rows->rows->len > MOST_ROWS_TOLD)
    g_string_append (text, "\n…");
}

gchar *
tessera_figures_describe (const TesseraFilter *filter, const TesseraResults *results)
{
  g_autofree gchar   *summary = tessera_filter_summarize (filter, results->returns);
  g_autoptr (GString) text    = g_string_new (summary);

  for (guint i = 0; i < results->tables->len; i++)
    append_for_message (text, results->tables->pdata[i]);
  return text->len ? g_strdup (text->str) : NULL;
}
