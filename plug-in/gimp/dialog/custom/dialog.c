#include "gimp/dialog/custom/dialog.h"

#include "gimp/dialog/widgets.h"

#define HINT_WIDTH 330

void
tessera_dialog_watch (TesseraDialog *self,
                      GHookFunc      computed,
                      gpointer       data,
                      GDestroyNotify free_data)
{
  GHook *hook = g_hook_alloc (&self->watchers);

  hook->func    = (gpointer) computed;
  hook->data    = data;
  hook->destroy = free_data;
  g_hook_append (&self->watchers, hook);
}

void
tessera_dialog_set_hint (TesseraDialog *self, const gchar *text)
{
  if (! self->hint)
    {
      self->hint = tessera_note_new (HINT_WIDTH);
      gimp_label_set_attributes (GTK_LABEL (self->hint), PANGO_ATTR_SCALE, PANGO_SCALE_SMALL, -1);
      gtk_box_pack_end (GTK_BOX (self->tool_bar), self->hint, TRUE, TRUE, 0);
    }
  gtk_label_set_text (GTK_LABEL (self->hint), text);
}

TesseraColor
tessera_dialog_round (const TesseraDialog *dialog, const TesseraColor *seen)
{
  gint         depth = tessera_encoding_depth (&dialog->encoding);
  TesseraColor color = *seen;

  for (gint c = 0; c < 3; c++)
    color.rgba[c] = (gdouble) tessera_to_sample (color.rgba[c], depth) / tessera_white (depth);
  tessera_color_snap (&color);
  return color;
}
