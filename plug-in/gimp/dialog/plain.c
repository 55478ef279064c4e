#include "gimp/dialog/plain.h"

#include "gimp/dialog/widgets.h"

#define WIDTH 440

gboolean
tessera_plain_dialog_run (const TesseraCall   *call,
                          const TesseraSchema *schema,
                          TesseraSettings     *settings,
                          const gchar         *title)
{
  g_autoptr (TesseraForm) form = NULL;
  GtkWidget              *window;
  gboolean                accepted;

  tessera_dialogs_start ();
  form   = tessera_form_new (schema, settings);
  window = tessera_window_new (call, form, title);
  gtk_window_set_default_size (GTK_WINDOW (window), WIDTH, -1);
  accepted = tessera_window_run (window, form, form->widget);
  tessera_form_close (form, window);
  return accepted;
}
