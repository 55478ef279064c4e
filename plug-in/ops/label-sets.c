#include "ops/label-sets.h"

#include <string.h>

#include "ops/label-writer.h"
#include "ops/sets.h"

TesseraLabels
tessera_labels_fill (const TesseraRect *area)
{
  TesseraLabelWriter writer = tessera_label_writer_new (area);

  for (gint y = 0; y < area->height; y++)
    {
      tessera_label_writer_begin_row (&writer);
      tessera_label_writer_add (&writer, 0, area->width, 1);
    }
  return tessera_label_writer_finish (&writer, 1);
}

static void
cut_run (TesseraLabelWriter  *writer,
         const Run           *run,
         guint32              label,
         const TesseraLabels *other,
         gboolean             keeps_shared)
{
  gint left = run->left;

  for (guint32 i = tessera_labels_find (other, left, run->y);
       i < other->firsts[run->y + 1] && other->runs[i].left < run->right; i++)
    if (other->labels[i])
      {
        gint from = MAX (other->runs[i].left, left), to = MIN (other->runs[i].right, run->right);

        tessera_label_writer_add (writer, keeps_shared ? from : left, keeps_shared ? to : from,
                                  label);
        left = to;
      }
  if (! keeps_shared)
    tessera_label_writer_add (writer, left, run->right, label);
}

static TesseraLabels
cut (const TesseraLabels *self, const TesseraLabels *other, gboolean keeps_shared)
{
  TesseraLabelWriter writer = tessera_label_writer_new (&self->area);

  for (gint y = 0; y < self->area.height; y++)
    {
      tessera_label_writer_begin_row (&writer);
      for (guint32 i = self->firsts[y]; i < self->firsts[y + 1]; i++)
        cut_run (&writer, &self->runs[i], self->labels[i], other, keeps_shared);
    }
  return tessera_label_writer_finish (&writer, self->pieces);
}

TesseraLabels
tessera_labels_intersect (const TesseraLabels *self, const TesseraLabels *other)
{
  return cut (self, other, TRUE);
}

TesseraLabels
tessera_labels_subtract (const TesseraLabels *self, const TesseraLabels *other)
{
  return cut (self, other, FALSE);
}

TesseraLabels
tessera_labels_unite (const TesseraLabels *self, const TesseraLabels *other)
{
  g_auto (TesseraLabels) all     = tessera_labels_fill (&self->area);
  g_auto (TesseraLabels) rest    = cut (&all, self, FALSE);
  g_auto (TesseraLabels) neither = cut (&rest, other, FALSE);

  return cut (&all, &neither, FALSE);
}

guint32 *
tessera_labels_count_pixels (const TesseraLabels *self)
{
  guint32 *counts = g_new0 (guint32, self->pieces + 1);

  for (guint32 i = 1; i < self->end; i++)
    counts[self->labels[i]] += self->runs[i].right - self->runs[i].left;
  return counts;
}

/* Returns each run's parent, which is no later than itself. */
static guint32 *
join_runs (const TesseraLabels *self, gboolean diagonal)
{
  guint32 *parents = g_new0 (guint32, self->end);
  gint     reach   = diagonal ? 1 : 0;

  for (guint32 i = 1; i < self->end; i++)
    {
      const Run *run = &self->runs[i];

      parents[i] = i;
      for (guint32 above
           = run->y ? tessera_labels_find (self, run->left - reach, run->y - 1) : self->firsts[0];
           above < self->firsts[run->y] && self->runs[above].left < run->right + reach; above++)
        if (self->labels[above] == self->labels[i])
          tessera_sets_join (parents, above, i);
    }
  return parents;
}

guint32 *
tessera_labels_count_pieces (const TesseraLabels *self, gboolean diagonal)
{
  guint32            *counts  = g_new0 (guint32, self->pieces + 1);
  g_autofree guint32 *parents = join_runs (self, diagonal);

  for (guint32 i = 1; i < self->end; i++)
    counts[self->labels[i]] += parents[i] == i;
  return counts;
}

void
tessera_labels_connect (TesseraLabels *self, gboolean diagonal)
{
  g_autofree guint32 *parents = join_runs (self, diagonal);

  memcpy (self->labels, parents, sizeof *parents * self->end);
  tessera_labels_number (self);
}

void
tessera_labels_renumber (TesseraLabels *self, const guint32 *numbers, guint32 pieces)
{
  for (guint32 i = 1; i < self->end; i++)
    self->labels[i] = numbers[self->labels[i]];
  self->pieces = pieces;
}

TesseraGroupedRuns
tessera_labels_group (const TesseraLabels *self)
{
  TesseraGroupedRuns grouped = { .ends = g_new0 (guint32, self->pieces + 2) };

  for (guint32 i = 1; i < self->end; i++)
    grouped.ends[self->labels[i] + 1] += self->labels[i] != 0;
  for (guint32 label = 1; label <= self->pieces; label++)
    grouped.ends[label + 1] += grouped.ends[label];
  /* Each label's entry now says where its runs start, and filling them in moves it to their end. */
  grouped.runs = g_new (Run, grouped.ends[self->pieces + 1] + 1);
  for (guint32 i = 1; i < self->end; i++)
    if (self->labels[i])
      grouped.runs[grouped.ends[self->labels[i]]++] = self->runs[i];
  return grouped;
}

void
tessera_grouped_runs_clear (TesseraGroupedRuns *self)
{
  g_clear_pointer (&self->runs, g_free);
  g_clear_pointer (&self->ends, g_free);
}
