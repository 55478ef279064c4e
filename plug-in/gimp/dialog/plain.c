#include "gimp/dialog/plain.h"

#include "gimp/dialog/widgets.h"

#define WIDTH 440

gboolean
tessera_plain_dialog_run (const TesseraCall   *call,
                          const TesseraSchema *schema,
                          TesseraSettings     *settings,
                          const gchar         *title,
                          TesseraHeadFunc      head,
                          gpointer             data)
{
  g_autoptr (TesseraForm) form = NULL;
  GtkWidget              *window, *content, *frame;
  gboolean                accepted;

  tessera_dialogs_start ();
  form    = tessera_form_new (schema, settings);
  content = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR);
  if (head)
    gtk_box_pack_start (GTK_BOX (content), head (form, data), FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (content), form->widget, FALSE, FALSE, 0);
  window = tessera_window_new (call, form, title);
  gtk_window_set_default_size (GTK_WINDOW (window), WIDTH, -1);
  /* The window may give what it shows a border, which must not come off the column's height. */
  frame = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_pack_start (GTK_BOX (frame), tessera_column_new (content), TRUE, TRUE, 0);
  accepted = tessera_window_run (window, form, frame);
  tessera_form_close (form, window);
  return accepted;
}
