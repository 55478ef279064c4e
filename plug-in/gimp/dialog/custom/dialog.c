#include "gimp/dialog/custom/dialog.h"

#include "gimp/dialog/widgets.h"

#define HINT_WIDTH 330

void
tessera_dialog_watch (TesseraDialog *self,
                      GHookFunc      computed,
                      gpointer       data,
                      GDestroyNotify free_data)
{
  tessera_hooks_add (&self->watchers, (gpointer) computed, data, free_data);
}

void
tessera_dialog_set_hint (TesseraDialog *self, const gchar *text)
{
  if (! self->hint)
    {
      self->hint = tessera_small_note_new (HINT_WIDTH);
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
