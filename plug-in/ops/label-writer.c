#include "ops/label-writer.h"

TesseraLabelWriter
tessera_label_writer_new (const TesseraRect *area)
{
  return (TesseraLabelWriter){ *area, g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Run)), 1),
                               g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1),
                               g_array_new (FALSE, FALSE, sizeof (guint32)) };
}

void
tessera_label_writer_begin_row (TesseraLabelWriter *self)
{
  g_array_append_val (self->firsts, self->runs->len);
}

void
tessera_label_writer_add (TesseraLabelWriter *self, gint left, gint right, guint32 label)
{
  Run  run  = { left, right, (gint) self->firsts->len - 1 };
  Run *last = &g_array_index (self->runs, Run, self->runs->len - 1);

  if (left >= right || ! label)
    return;
  if (last->y == run.y && last->right == left
      && g_array_index (self->labels, guint32, self->labels->len - 1) == label)
    {
      last->right = right;
      return;
    }
  g_array_append_val (self->runs, run);
  g_array_append_val (self->labels, label);
}

void
tessera_label_writer_add_pixels (TesseraLabelWriter *self,
                                 const guint32      *row,
                                 gint                left,
                                 gint                right)
{
  for (gint x = left; x < right; left = x)
    {
      while (x < right && row[x] == row[left])
        x++;
      tessera_label_writer_add (self, left, x, row[left]);
    }
}

TesseraLabels
tessera_label_writer_finish (TesseraLabelWriter *self, guint32 pieces)
{
  TesseraLabels made = { self->area, .end = self->runs->len, .pieces = pieces };

  g_array_append_val (self->firsts, self->runs->len);
  made.runs = made.allocations[0] = g_array_free (self->runs, FALSE);
  made.firsts = made.allocations[1] = g_array_free (self->firsts, FALSE);
  made.labels = made.allocations[2] = g_array_free (self->labels, FALSE);
  return made;
}
