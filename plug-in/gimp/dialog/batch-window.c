#include "gimp/dialog/batch-window.h"

#include "base/paths.h"
#include "gimp/dialog/batch-dialog.h"
#include "gimp/dialog/widgets.h"
#include "gimp/layers.h"

#define WIDTH 720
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
  self->status  = tessera_bold_note_new (WIDTH);
  self->bar     = gtk_progress_bar_new ();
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
open_path (const gchar *path)
{
  g_autoptr (GFile)  file    = g_file_new_for_path (path);
  g_autofree gchar  *uri     = g_file_get_uri (file);
  g_autoptr (GError) error   = NULL;
  g_autofree gchar  *message = NULL;

  if (g_app_info_launch_default_for_uri (uri, NULL, &error))
    return;
  /* One line alone would only flash up in the status bar. */
  message = g_strjoin ("\n", error->message, gimp_file_get_utf8_name (file), NULL);
  gimp_message (message);
}

static gchar *
make_key (const gchar *file, const gchar *page)
{
  g_autofree gchar *key = tessera_path_to_key (file);

  return g_strconcat (*page ? page : "1", " ", key, NULL);
}

void
tessera_batch_window_note_picture (TesseraBatchWindow *self,
                                   const gchar        *file,
                                   guint               page,
                                   const gchar        *path)
{
  g_autofree gchar *number = g_strdup_printf ("%u", page);

  if (! self->pictures)
    self->pictures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert (self->pictures, make_key (file, number), tessera_path_to_absolute (path));
}

static gchar *
get_cell (const TesseraRows *rows, gint row, const gchar *name)
{
  for (guint i = 0; rows->table->columns[i].name; i++)
    if (g_ascii_strcasecmp (rows->table->columns[i].name, name) == 0)
      return tessera_rows_get_text (rows, row, i);
  return g_strdup ("");
}

/* A table names a file from its own folder. */
static void
open_picture (const TesseraBatchWindow *self)
{
  gint              row    = MAX (tessera_list_get_chosen (self->view.list), 0);
  g_autofree gchar *folder = g_path_get_dirname (self->settings->csv);
  g_autofree gchar *name   = get_cell (self->view.rows, row, "file"),
                   *page   = get_cell (self->view.rows, row, "page");
  g_autofree gchar  *path = tessera_path_from_text (folder, name), *key = make_key (path, page);
  const gchar       *drawn = g_hash_table_lookup (self->pictures, key);
  g_autoptr (GFile)  file  = drawn ? g_file_new_for_path (drawn) : NULL;
  g_autoptr (GError) error = NULL;
  TesseraHandle      image = file ? tessera_image_load (file, &error) : TESSERA_NONE;

  if (image == TESSERA_NONE)
    {
      gimp_message (
          error
              ? error->message
              : _ (
                  "This row was measured in an earlier run, so Tessera does not know where its check picture is."));
      return;
    }
  /* GIMP 3.0 calls the image itself Untitled. */
  gimp_item_set_name (tessera_image_get_lowest_layer (image), name);
  gimp_image_clean_all (image);
  gimp_display_new (image);
  gimp_displays_flush ();
}

static void
add_table (TesseraBatchWindow *self, const gchar *const *csv)
{
  const TesseraFilter *filter = tessera_batch_get_filter (self->settings, NULL);

  self->view = (TesseraTableView){ filter, csv, filter->tables && *csv, TESSERA_NONE };
  tessera_table_view_init (&self->view);
  pack (self, self->view.widget, self->view.list != NULL);
  if (self->view.list && *self->settings->csv)
    gtk_box_pack_start (GTK_BOX (self->view.buttons),
                        tessera_mnemonic_button_new (_ ("Open _Table"),
                                                     _ ("Open the CSV file in your spreadsheet"),
                                                     G_CALLBACK (open_path), self->settings->csv),
                        FALSE, FALSE, 0);
  if (! self->view.list || ! self->pictures || self->view.rows->rows->len == 0)
    return;
  g_signal_connect_swapped (self->view.list, "row-activated", G_CALLBACK (open_picture), self);
  gtk_box_pack_start (
      GTK_BOX (self->view.buttons),
      tessera_button_new (
          _ ("Open Check Picture"),
          _ ("Open the picture that shows what the chosen row has measured. A double click on a row does the same."),
          G_CALLBACK (open_picture), self),
      FALSE, FALSE, 0);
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
  g_autofree gchar *stopped = g_strdup_printf (
      _ ("%s Stopped: run the batch again to process the remaining files."), summary);
  g_autofree gchar *saved = NULL;
  const gchar      *csv;
  GtkWidget        *close;

  if (! self->dialog)
    build (self);
  gtk_widget_destroy (self->bar);
  gtk_label_set_text (GTK_LABEL (self->status), self->stopped ? stopped : summary);
  if (*report)
    add_report (self, report);
  if (*self->settings->csv)
    g_file_get_contents (self->settings->csv, &saved, NULL, NULL);
  csv = *self->settings->csv ? saved : printed;
  add_table (self, &csv);
  if (*self->settings->output)
    gtk_box_pack_start (
        GTK_BOX (self->view.buttons),
        tessera_mnemonic_button_new (_ ("Open _Folder"), _ ("Open the folder with the results"),
                                     G_CALLBACK (open_path), self->settings->output),
        FALSE, FALSE, 0);
  close = gtk_dialog_get_widget_for_response (GTK_DIALOG (self->dialog), GTK_RESPONSE_CANCEL);
  gtk_button_set_label (GTK_BUTTON (close), _ ("_Close"));
  gtk_widget_grab_focus (close);
  gtk_widget_show_all (self->content);
  tessera_mnemonics_settle (self->content);
  gimp_dialog_run (GIMP_DIALOG (self->dialog));
  g_clear_pointer (&self->dialog, gtk_widget_destroy);
  g_clear_pointer (&self->pictures, g_hash_table_unref);
  gdk_display_flush (gdk_display_get_default ());
}
