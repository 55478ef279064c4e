#include "gimp/dialog/save-table.h"

#include <string.h>

#include "base/output-file.h"
#include "gimp/dialog/widgets.h"

#define ENDING ".csv"

static void
propose_path (GtkFileChooser *chooser, const TesseraFilter *filter, TesseraHandle image)
{
  g_autofree gchar *source
      = image != TESSERA_NONE ? tessera_image_get_source_name (image) : g_strdup ("");
  g_autofree gchar *folder = g_path_get_dirname (source),
                   *base = g_filename_display_basename (source), *name = NULL;
  gboolean is_file = g_path_is_absolute (source);

  if (strrchr (base, '.'))
    *strrchr (base, '.') = '\0';
  name = g_strconcat (is_file ? base : "", is_file ? "-" : "", filter->name, ENDING, NULL);
  if (is_file)
    gtk_file_chooser_set_current_folder (chooser, folder);
  gtk_file_chooser_set_current_name (chooser, name);
}

/* Each is told by what the parameter that names its file says of it. */
static GtkWidget *
table_menu_new (const TesseraFilter *filter, guint n)
{
  GtkWidget *menu = gtk_combo_box_text_new ();

  for (guint i = 0; i < n; i++)
    gtk_combo_box_text_append_text (
        GTK_COMBO_BOX_TEXT (menu),
        _ (tessera_schema_find (&filter->schema, filter->tables[i].param)->blurb));
  gtk_combo_box_set_active (GTK_COMBO_BOX (menu), 0);
  return menu;
}

/* A spreadsheet opens a file by its ending.  The user was not asked about replacing a file with
 * the added ending, so that is refused.
 */
static gboolean
write_text (gchar **path, const gchar *text, GError **error)
{
  g_autofree gchar             *typed = *path, *base = g_path_get_basename (typed);
  g_autoptr (TesseraOutputFile) file = NULL;

  *path = g_strconcat (typed, strchr (base, '.') ? "" : ENDING, NULL);
  if (! strchr (base, '.') && g_file_test (*path, G_FILE_TEST_EXISTS))
    return tessera_fail (
        error, _ ("The file '%s%s' is there already. To replace it, type its whole name."), base,
        ENDING);
  file = tessera_output_file_new (*path, error);
  return file && tessera_output_file_write (file, text, strlen (text), error)
         && tessera_output_file_commit (file, error);
}

static void
show_error (GtkWidget *parent, const GError *error)
{
  GtkWidget *message
      = gtk_message_dialog_new (GTK_WINDOW (parent), GTK_DIALOG_MODAL, GTK_MESSAGE_ERROR,
                                GTK_BUTTONS_CLOSE, "%s", error->message);

  gtk_window_set_title (GTK_WINDOW (message), _ ("The Table Was Not Saved"));
  gtk_dialog_run (GTK_DIALOG (message));
  gtk_widget_destroy (message);
}

gchar *
tessera_save_table (GtkWidget           *parent,
                    const TesseraFilter *filter,
                    guint                n,
                    TesseraHandle        image,
                    TesseraTableTextFunc get_text,
                    gpointer             data)
{
  GtkWidget *window = gtk_file_chooser_dialog_new (
      _ ("Save Table"), GTK_WINDOW (gtk_widget_get_toplevel (parent)), GTK_FILE_CHOOSER_ACTION_SAVE,
      _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_Save"), GTK_RESPONSE_OK, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (window);
  GtkWidget      *menu    = n > 1 ? table_menu_new (filter, n) : NULL;
  gchar          *saved   = NULL;

  gtk_dialog_set_default_response (GTK_DIALOG (window), GTK_RESPONSE_OK);
  gtk_file_chooser_set_do_overwrite_confirmation (chooser, TRUE);
  gtk_file_chooser_set_extra_widget (chooser, menu);
  propose_path (chooser, filter, image);
  while (! saved && gtk_dialog_run (GTK_DIALOG (window)) == GTK_RESPONSE_OK)
    {
      g_autofree gchar *path = gtk_file_chooser_get_filename (chooser);
      g_autofree gchar *text
          = get_text (menu ? gtk_combo_box_get_active (GTK_COMBO_BOX (menu)) : 0, data);
      g_autoptr (GError) error = NULL;

      if (path && write_text (&path, text, &error))
        {
          g_autofree gchar *shown = g_filename_display_name (path);

          saved = g_strdup_printf (_ ("Saved as %s"), shown);
        }
      else if (error)
        show_error (window, error);
    }
  gtk_widget_destroy (window);
  return saved;
}

void
tessera_table_buttons_add (GtkWidget *box,
                           gboolean   expand,
                           GCallback  save,
                           GCallback  copy,
                           gpointer   data)
{
  gtk_box_pack_start (
      GTK_BOX (box),
      tessera_mnemonic_button_new (
          _ ("Save Table..."), _ ("Save the figures as a CSV file, for a spreadsheet"), save, data),
      expand, TRUE, 0);
  gtk_box_pack_start (
      GTK_BOX (box),
      tessera_mnemonic_button_new (
          _ ("Cop_y"), _ ("Copy the figures as text, ready for a spreadsheet"), copy, data),
      expand, TRUE, 0);
}
