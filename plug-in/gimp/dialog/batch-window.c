#include "gimp/dialog/batch-window.h"

#include "files/tables/csv-rows.h"
#include "gimp/dialog/batch-dialog.h"
#include "gimp/dialog/list.h"
#include "gimp/dialog/widgets.h"

#define WIDTH 720
#define TABLE_HEIGHT 260
#define REPORT_HEIGHT 110

static void
on_response (TesseraBatchWindow *self, gint response)
{
  self->stopped |= response != GTK_RESPONSE_HELP;
}

static void
pack (const TesseraBatchWindow *self, GtkWidget *widget, gboolean expand)
{
  gtk_box_pack_start (GTK_BOX (self->content), widget, expand, TRUE, 0);
}

static void
build (TesseraBatchWindow *self)
{
  self->dialog
      = gimp_dialog_new (_ (TESSERA_BATCH_TITLE), GETTEXT_PACKAGE, NULL, 0, gimp_standard_help_func,
                         TESSERA_PROCEDURE_PREFIX "batch", _ ("_Stop"), GTK_RESPONSE_CANCEL, NULL);
  self->content = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR);
  self->status  = tessera_note_new (WIDTH);
  self->bar     = gtk_progress_bar_new ();
  gimp_label_set_attributes (GTK_LABEL (self->status), PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
  gtk_container_set_border_width (GTK_CONTAINER (self->content), TESSERA_APART);
  gtk_widget_set_size_request (self->bar, WIDTH, -1);
  pack (self, self->status, FALSE);
  pack (self, self->bar, FALSE);
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (GTK_DIALOG (self->dialog))),
                      self->content, TRUE, TRUE, 0);
  g_signal_connect_swapped (self->dialog, "response", G_CALLBACK (on_response), self);
  g_signal_connect (self->dialog, "delete-event", G_CALLBACK (gtk_true), NULL);
  gimp_window_set_transient (GTK_WINDOW (self->dialog));
  gtk_widget_show_all (self->content);
  gtk_widget_show (self->dialog);
}

gboolean
tessera_batch_window_show_progress (TesseraBatchWindow *self, guint finished, guint total)
{
  g_autofree gchar *text = g_strdup_printf (_ ("Picture %u of %u"), finished + 1, total);

  if (! self->dialog)
    build (self);
  if (g_strcmp0 (text, gtk_label_get_text (GTK_LABEL (self->status))) != 0)
    {
      gtk_label_set_text (GTK_LABEL (self->status), text);
      gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), (gdouble) finished / total);
    }
  while (gtk_events_pending ())
    gtk_main_iteration ();
  return ! self->stopped;
}

static void
copy_table (GtkWidget *button, const gchar *csv)
{
  g_autofree gchar *text = tessera_csv_to_tabs (
      g_object_get_data (G_OBJECT (gtk_widget_get_parent (button)), "table"), csv);

  tessera_copy_text (button, text);
}

static void
open_path (GtkWidget *button, const gchar *path)
{
  g_autoptr (GFile)  file  = g_file_new_for_path (path);
  g_autofree gchar  *uri   = g_file_get_uri (file);
  g_autoptr (GError) error = NULL;

  if (! g_app_info_launch_default_for_uri (uri, NULL, &error))
    gimp_message (error->message);
}

static void
add_button (GtkWidget   *row,
            const gchar *label,
            const gchar *tooltip,
            void (*act) (GtkWidget *button, const gchar *text),
            const gchar *text)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (label);

  gtk_widget_set_tooltip_text (button, tooltip);
  g_signal_connect (button, "clicked", G_CALLBACK (act), (gpointer) text);
  gtk_box_pack_start (GTK_BOX (row), button, FALSE, FALSE, 0);
}

static void
add_table (const TesseraBatchWindow *self, const gchar *csv, GtkWidget *buttons)
{
  const TesseraTable *table = tessera_batch_get_filter (self->settings, NULL)->tables;
  TesseraRows        *rows
      = table && csv ? tessera_csv_to_rows (table, csv, TESSERA_MOST_ROWS_LISTED) : NULL;
  GtkWidget *list;

  if (! rows)
    return;
  list = tessera_list_new (rows->table, NULL, NULL);
  g_object_set_data_full (G_OBJECT (list), "rows", rows, (GDestroyNotify) tessera_rows_free);
  tessera_list_fill (list, rows, NULL);
  g_object_set_data (G_OBJECT (buttons), "table", (gpointer) table);
  pack (self, tessera_scroller_new (list, WIDTH, TABLE_HEIGHT), TRUE);
  add_button (buttons, _ ("Cop_y"), _ ("Copy the figures as text, ready for a spreadsheet"),
              copy_table, csv);
  if (*self->settings->csv)
    add_button (buttons, _ ("Open _Table"), _ ("Open the CSV file in your spreadsheet"), open_path,
                self->settings->csv);
}

static void
add_report (const TesseraBatchWindow *self, const gchar *report)
{
  GtkWidget *view = tessera_text_view_new ();

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), report, -1);
  pack (self, tessera_scroller_new (view, WIDTH, REPORT_HEIGHT), TRUE);
}

void
tessera_batch_window_finish (TesseraBatchWindow       *self,
                             const TesseraBatchCounts *counts,
                             const gchar              *report,
                             const gchar              *printed)
{
  g_autofree gchar *summary = tessera_batch_counts_describe (counts);
  g_autofree gchar *stopped
      = g_strdup_printf (_ ("%s Stopped: run it again to do the rest."), summary);
  g_autofree gchar *saved   = NULL;
  GtkWidget        *buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR), *close;

  if (! self->dialog)
    build (self);
  gtk_widget_destroy (self->bar);
  gtk_label_set_text (GTK_LABEL (self->status), self->stopped ? stopped : summary);
  if (*report)
    add_report (self, report);
  if (*self->settings->csv)
    g_file_get_contents (self->settings->csv, &saved, NULL, NULL);
  add_table (self, *self->settings->csv ? saved : printed, buttons);
  if (*self->settings->output)
    add_button (buttons, _ ("Open _Folder"), _ ("Open the folder with the results"), open_path,
                self->settings->output);
  pack (self, buttons, FALSE);
  close = gtk_dialog_get_widget_for_response (GTK_DIALOG (self->dialog), GTK_RESPONSE_CANCEL);
  gtk_button_set_label (GTK_BUTTON (close), _ ("_Close"));
  gtk_widget_grab_focus (close);
  gtk_widget_show_all (self->content);
  tessera_mnemonics_settle (self->content);
  gimp_dialog_run (GIMP_DIALOG (self->dialog));
  g_clear_pointer (&self->dialog, gtk_widget_destroy);
  gdk_display_flush (gdk_display_get_default ());
}
