#include "gimp/dialog/figures.h"

#include <locale.h>

#include "files/tables/csv.h"
#include "gimp/dialog/widgets.h"
#include "params/condition.h"

/* Shared among the lists. */
#define LISTS_HEIGHT 165
#define SCALE_WIDTH 480
#define REGIONS_WIDTH 150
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

  for (guint i = 0; self->tables && i < self->tables->len; i++)
    append_for_spreadsheet (g_string_append (text, i ? "\n" : ""), self->tables->pdata[i],
                            self->lists->pdata[i]);
  tessera_copy_text (self->widget, text->str);
}

static void
add_summary (TesseraFigures *self, const TesseraFilter *filter)
{
  /* Zeros hold the summary's place, so that the preview does not jump when it comes. */
  g_autoptr (TesseraReturns) zeros = tessera_returns_new (&filter->returns);
  g_autofree gchar          *text  = tessera_filter_summarize (filter, zeros);
  GtkWidget                 *row, *copy;

  if (! text && ! filter->tables)
    return;
  row           = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  self->summary = gtk_label_new (text);
  tessera_label_align (self->summary, 0);
  gimp_label_set_attributes (GTK_LABEL (self->summary), PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
  gtk_box_pack_start (GTK_BOX (row), self->summary, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (self->texts), row, FALSE, FALSE, 0);
  if (! filter->tables)
    return;
  copy = gtk_button_new_with_mnemonic (_ ("Cop_y"));
  gtk_widget_set_tooltip_text (copy, _ ("Copy the figures as text, ready for a spreadsheet"));
  g_signal_connect_swapped (copy, "clicked", G_CALLBACK (copy_tables), self);
  gtk_box_pack_end (GTK_BOX (row), copy, FALSE, FALSE, 0);
}

/* It is hidden until there are regions. */
static void
add_list_of_regions (TesseraFigures *self, GtkWidget *list)
{
  self->regions = tessera_scroller_new (list, self->has_lists ? REGIONS_WIDTH : SCALE_WIDTH,
                                        LISTS_HEIGHT * 2 / 3);
  gtk_widget_show_all (list);
  gtk_widget_set_no_show_all (self->regions, TRUE);
  gtk_box_pack_start (GTK_BOX (self->beside_lists), self->regions, ! self->has_lists, TRUE, 0);
}

void
tessera_figures_init (TesseraFigures      *self,
                      const TesseraFilter *filter,
                      TesseraBoxFunc       chosen,
                      gpointer             data)
{
  GtkWidget *lists = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR);
  guint      n     = tessera_filter_count_tables (filter);
  gint       shown = 0;

  *self       = (TesseraFigures){ gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR),
                                  .lists = g_ptr_array_new () };
  self->texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR);
  gtk_box_pack_start (GTK_BOX (self->widget), self->texts, FALSE, FALSE, 0);
  add_summary (self, filter);
  self->scale = tessera_note_new (SCALE_WIDTH);
  gtk_widget_set_no_show_all (self->scale, TRUE);
  gtk_box_pack_start (GTK_BOX (self->texts), self->scale, FALSE, FALSE, 0);
  self->beside_lists
      = tessera_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR, lists, TRUE, NULL);
  gtk_box_pack_start (GTK_BOX (self->widget), self->beside_lists, TRUE, TRUE, 0);
  for (guint i = 0; i < n; i++)
    shown += filter->tables[i].shown && ! filter->tables[i].is_shown_for_regions;
  self->has_lists = shown > 0;
  for (guint i = 0; i < n; i++)
    {
      GtkWidget *list
          = filter->tables[i].shown ? tessera_list_new (&filter->tables[i], chosen, data) : NULL;

      g_ptr_array_add (self->lists, list);
      if (list && filter->tables[i].is_shown_for_regions)
        add_list_of_regions (self, list);
      else if (list)
        gtk_box_pack_start (GTK_BOX (lists),
                            tessera_scroller_new (list, SCALE_WIDTH, LISTS_HEIGHT / MAX (shown, 1)),
                            TRUE, TRUE, 0);
    }
}

void
tessera_figures_show (TesseraFigures *self, const TesseraJob *job)
{
  g_autofree gchar *summary    = NULL;
  GPtrArray        *replaced   = self->tables;
  gboolean          own_colors = job && job->filter->own_colors
                        && tessera_condition_holds (job->filter->own_colors, job->settings);

  /* What lies beside the lists may be being dragged, which greying it would end. */
  gtk_widget_set_sensitive (self->texts, job != NULL);
  for (guint i = 0; i < self->lists->len; i++)
    if (self->lists->pdata[i])
      gtk_widget_set_sensitive (self->lists->pdata[i], job != NULL);
  if (! job || ! self->summary)
    return;
  summary = tessera_filter_summarize (job->filter, job->results.returns);
  gtk_label_set_text (GTK_LABEL (self->summary), summary ? summary : "");
  gtk_label_set_text (GTK_LABEL (self->scale), job->results.scale ? job->results.scale : "");
  gtk_widget_set_visible (self->scale, job->results.scale != NULL);
  self->tables = g_ptr_array_ref (job->results.tables);
  g_clear_pointer (&self->labels, tessera_labels_release);
  self->labels = job->results.labels ? g_atomic_rc_box_acquire (job->results.labels) : NULL;
  for (guint i = 0; i < self->lists->len; i++)
    if (self->lists->pdata[i])
      tessera_list_fill (self->lists->pdata[i], self->tables->pdata[i],
                         own_colors ? &job->source.encoding : NULL);
  for (guint i = 0; i < self->tables->len; i++)
    if (job->filter->tables[i].is_shown_for_regions)
      gtk_widget_set_visible (self->regions,
                              ((TesseraRows *) self->tables->pdata[i])->rows->len > 1);
  g_clear_pointer (&replaced, g_ptr_array_unref);
}

void
tessera_figures_choose_row_at (TesseraFigures *self, gint x, gint y)
{
  guint32 label = self->labels ? tessera_labels_get (self->labels, x, y) : 0;

  if (label)
    tessera_list_choose (self->lists->pdata[0], label - 1);
}

void
tessera_figures_clear (TesseraFigures *self)
{
  g_clear_pointer (&self->labels, tessera_labels_release);
  g_clear_pointer (&self->lists, g_ptr_array_unref);
  g_clear_pointer (&self->tables, g_ptr_array_unref);
}

static void
append_for_message (GString *text, const TesseraRows *rows)
{
  const gchar *const *shown
      = rows->table->is_shown_for_regions && rows->rows->len < 2 ? NULL : rows->table->shown;

  for (guint row = 0; shown && row < MIN (rows->rows->len, MOST_ROWS_TOLD); row++)
    for (guint i = 0, told = 0; shown[i]; i++)
      {
        guint             column = tessera_table_find_column (rows->table, shown[i]);
        g_autofree gchar *cell   = tessera_rows_show (rows, row, column);

        if (*cell || ! rows->table->columns[column].is_region)
          g_string_append_printf (text, "%s%s", told++ ? "\t" : text->len ? "\n" : "", cell);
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
