#include "ops/labels.h"

#include <string.h>

/* A parent comes before its child, so it has its number by then. */
void
tessera_labels_number (TesseraLabels *self)
{
  guint32 *labels = self->labels, pieces = 0;

  for (guint32 i = 1; i < self->end; i++)
    labels[i] = labels[i] == i ? ++pieces : labels[labels[i]];
  self->pieces = pieces;
}

guint32
tessera_labels_find (const TesseraLabels *self, gint x, gint y)
{
  guint32 first = self->firsts[y], end = self->firsts[y + 1];

  while (first < end)
    {
      guint32 middle = (first + end) / 2;

      if (self->runs[middle].right > x)
        end = middle;
      else
        first = middle + 1;
    }
  return first;
}

void
tessera_labels_visit_inside (const TesseraLabels *self,
                             guint32              index,
                             gint                 depth,
                             void (*visit) (gint left, gint right, gpointer data),
                             gpointer data)
{
  const Run *runs  = self->runs;
  guint32    label = self->labels[index];
  gint       y = runs[index].y, left = runs[index].left + depth, right = runs[index].right - depth;

  if (left >= right || y < depth || y + depth >= self->area.height)
    return;
  for (guint32 a = tessera_labels_find (self, left, y - depth);
       a < self->firsts[y - depth + 1] && runs[a].left < right; a++)
    {
      gint from = MAX (left, runs[a].left), to = MIN (right, runs[a].right);

      for (guint32 b = tessera_labels_find (self, from, y + depth);
           b < self->firsts[y + depth + 1] && runs[b].left < to; b++)
        if (self->labels[a] == label && self->labels[b] == label)
          visit (MAX (from, runs[b].left), MIN (to, runs[b].right), data);
    }
}

static void
whiten (guint8 *row, gint depth, gint left, gint right)
{
  if (depth == 32)
    for (gint x = left; x < right; x++)
      ((gfloat *) row)[x] = 1;
  else
    memset (row + left * depth / 8, 0xff, (gsize) (right - left) * depth / 8);
}

static void
read_mask (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraLabels *self = surface->data;
  gint                 left = rect->x - self->area.x, top = rect->y - self->area.y;

  for (gint y = top; y < top + rect->height; y++, pixels += stride)
    {
      memset (pixels, 0, rect->width * tessera_format_bytes (surface->format));
      for (guint32 i = tessera_labels_find (self, left, y);
           i < self->firsts[y + 1] && self->runs[i].left < left + rect->width; i++)
        if (self->labels[i])
          whiten (pixels, surface->format.depth, MAX (self->runs[i].left - left, 0),
                  MIN (self->runs[i].right - left, rect->width));
    }
}

TesseraSurface
tessera_labels_as_mask (const TesseraLabels *self, gint depth)
{
  return (TesseraSurface){ self->area, { depth, 1 }, read_mask, NULL, (gpointer) self };
}

guint32
tessera_labels_get (const TesseraLabels *self, gint x, gint y)
{
  guint32 i;

  x -= self->area.x, y -= self->area.y;
  if (y < 0 || y >= self->area.height)
    return 0;
  i = tessera_labels_find (self, x, y);
  return i < self->firsts[y + 1] && self->runs[i].left <= x ? self->labels[i] : 0;
}

void
tessera_labels_clear (TesseraLabels *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->allocations); i++)
    g_free (self->allocations[i]);
  *self = (TesseraLabels){ 0 };
}

TesseraLabels
tessera_labels_copy (const TesseraLabels *self)
{
  TesseraLabels copy = *self;

  if (! self->end)
    return (TesseraLabels){ 0 };
  copy.runs = copy.allocations[0] = g_memdup2 (self->runs, sizeof *self->runs * self->end);
  copy.firsts                     = copy.allocations[1]
      = g_memdup2 (self->firsts, sizeof *self->firsts * (self->area.height + 1));
  copy.labels = copy.allocations[2] = g_memdup2 (self->labels, sizeof *self->labels * self->end);
  return copy;
}

TesseraLabels
tessera_labels_borrow_runs (const TesseraLabels *self)
{
  guint32 *labels = g_new0 (guint32, self->end);

  return (TesseraLabels){ self->area, self->runs, self->firsts, labels, self->end, 0, { labels } };
}
