/* Which of the measured objects are positive, which are kept, and in which order. */
#include "filters/objects/stages.h"

#include "ops/label-sets.h"
#include "ops/reading-order.h"

/* Leaves the rows with these indices, in this order. */
static void
rearrange (TesseraObjects *self, const guint32 *indices, guint32 n)
{
  gsize               size    = self->rows->table->row_size;
  g_autofree guint32 *numbers = g_new0 (guint32, self->labels.pieces + 1);
  GArray             *rows    = g_array_sized_new (FALSE, FALSE, size, n);

  for (guint32 i = 0; i < n; i++)
    {
      TesseraObject *object = tessera_object_at (self->rows, indices[i]);

      object->number = numbers[indices[i] + 1] = i + 1;
      g_array_append_vals (rows, object, 1);
    }
  g_array_unref (self->rows->rows);
  self->rows->rows = rows;
  tessera_labels_renumber (&self->labels, numbers, n);
  tessera_labels_renumber (&self->grown, numbers, n);
  tessera_labels_renumber (&self->part, numbers, n);
}

void
tessera_objects_mark_positives (const TesseraObjects *self, const TesseraObjectPlan *plan)
{
  for (guint32 i = 0; plan->positive->len > 0 && i < self->labels.pieces; i++)
    tessera_object_at (self->rows, i)->positive
        = tessera_row_tests_hold (plan->positive, self->rows, i) ? "true" : "false";
}

void
tessera_objects_keep (TesseraObjects *self, const TesseraObjectPlan *plan)
{
  g_autofree guint32 *kept = g_new (guint32, self->labels.pieces + 1);
  guint32             n    = 0;

  for (guint32 i = 0; i < self->labels.pieces; i++)
    if (tessera_row_tests_hold (plan->keep, self->rows, i))
      kept[n++] = i;
    else
      tessera_verdict_on (self, tessera_object_at (self->rows, i)->piece)->reason
          = TESSERA_NOT_KEPT;
  if (n < self->labels.pieces)
    rearrange (self, kept, n);
}

void
tessera_objects_put_in_reading_order (TesseraObjects *self)
{
  g_autofree TesseraPoint *places = g_new (TesseraPoint, self->labels.pieces + 1);
  g_autofree guint32      *order  = NULL;

  for (guint32 i = 0; i < self->labels.pieces; i++)
    places[i] = (TesseraPoint){ tessera_object_at (self->rows, i)->x,
                                tessera_object_at (self->rows, i)->y };
  order = tessera_points_in_reading_order (places, self->labels.pieces);
  rearrange (self, order, self->labels.pieces);
}
