/* A dialog with a control for each parameter of a schema, and no preview. */
#include "gimp/dialog/window.h"

#include "gimp/dialog/widgets.h"

#define WIDTH 440

gboolean
tessera_plain_dialog_run (const TesseraCall *call,
                          const gchar       *title,
                          TesseraHeadFunc    head,
                          gpointer           data)
{
  g_autoptr (TesseraForm) form = NULL;
  GtkWidget              *window, *content, *frame;
  gboolean                accepted;

  tessera_dialogs_start ();
  form    = tessera_form_new (tessera_settings_get_schema (call->settings), call->settings);
  content = tessera_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR, head (form, data), FALSE,
                             form->widget, FALSE, NULL);
  window  = tessera_window_new (call, form, title);
  gtk_window_set_default_size (GTK_WINDOW (window), WIDTH, -1);
  /* The window may give what it shows a border, which must not come off the column's height. */
  frame = tessera_box_new (GTK_ORIENTATION_VERTICAL, 0, tessera_column_new (content), TRUE, NULL);
  accepted = tessera_window_run (window, form, frame);
  tessera_form_close (form, window);
  return accepted;
}
