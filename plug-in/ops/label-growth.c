/* Grows labels up to each other, by an exact Euclidean distance transform: first along the columns,
 * and then along the rows as the lower envelope of parabolas (Felzenszwalb and Huttenlocher, 2012).
 */
#include "ops/label-sets.h"

#include <string.h>

#include "ops/label-writer.h"

/* The columns are searched for this many rows at a time. */
#define BAND_ROWS 64

/* The nearest labelled pixel of a column.  There is none if the label is 0. */
typedef struct
{
  gint    y;
  guint32 label;
} Nearest;

typedef struct
{
  const TesseraLabels *labels;
  gint                 distance;
  Nearest             *above;  /* for the present row */
  Nearest             *below;  /* for each row of the band */
  gint                *xs;     /* the columns whose parabolas make the envelope */
  gint64              *starts; /* from where each of them is the lowest */
  Nearest             *owners;
} Grower;

static void
stamp_row (const TesseraLabels *labels, gint y, Nearest *row)
{
  for (guint32 i = labels->firsts[y]; i < labels->firsts[y + 1]; i++)
    for (gint x = labels->runs[i].left; x < labels->runs[i].right && labels->labels[i]; x++)
      row[x] = (Nearest){ y, labels->labels[i] };
}

static void
look_below (const Grower *self, gint top)
{
  const TesseraRect *area = &self->labels->area;
  gint               rows = MIN (BAND_ROWS, area->height - top);
  Nearest           *row  = self->below + (gsize) (rows - 1) * area->width;

  memset (row, 0, sizeof *row * area->width);
  for (gint y = MIN (top + rows - 1 + self->distance, area->height - 1); y >= top; y--)
    {
      if (y < top + rows - 1)
        row = memcpy (row - area->width, row, sizeof *row * area->width);
      stamp_row (self->labels, y, row);
    }
}

static gint64
square (gint64 number)
{
  return number * number;
}

/* Returns how many parabolas the envelope has. */
static gint
find_envelope (const Grower *self, gint y, const Nearest *below)
{
  gint n = 0;

  for (gint x = 0; x < self->labels->area.width; x++)
    {
      Nearest own
          = ! below[x].label || (self->above[x].label && y - self->above[x].y <= below[x].y - y)
                ? self->above[x]
                : below[x];
      gint64 start = G_MININT;

      if (! own.label || ABS (own.y - y) > self->distance)
        continue;
      for (; n > 0; n--)
        {
          gint   last = self->xs[n - 1];
          gint64 rise = square (x) + square (own.y - y) - square (last)
                        - square (self->owners[n - 1].y - y);

          /* A crossing to the left of the picture may be rounded either way. */
          start = rise < 0 ? G_MININT : rise / (2 * (gint64) (x - last)) + 1;
          if (start > self->starts[n - 1])
            break;
          start = G_MININT;
        }
      self->xs[n]       = x;
      self->starts[n]   = start;
      self->owners[n++] = own;
    }
  return n;
}

static void
grow_row (const Grower *self, gint y, const TesseraLabels *room, guint32 *row)
{
  const TesseraLabels *labels = self->labels;
  gint                 width = labels->area.width, lowest = 0;
  gint                 n = find_envelope (self, y, self->below + (gsize) (y % BAND_ROWS) * width);

  memset (row, 0, sizeof *row * width);
  for (guint32 i = room->firsts[y]; i < room->firsts[y + 1] && n > 0; i++)
    for (gint x = room->runs[i].left; x < room->runs[i].right; x++)
      {
        while (lowest + 1 < n && self->starts[lowest + 1] <= x)
          lowest++;
        if (square (x - self->xs[lowest]) + square (y - self->owners[lowest].y)
            <= square (self->distance))
          row[x] = self->owners[lowest].label;
      }
  for (guint32 i = labels->firsts[y]; i < labels->firsts[y + 1]; i++)
    for (gint x = labels->runs[i].left; x < labels->runs[i].right && labels->labels[i]; x++)
      row[x] = labels->labels[i];
}

TesseraLabels
tessera_labels_grow (const TesseraLabels *self, gint distance, const TesseraLabels *room)
{
  gsize               width  = self->area.width;
  g_autofree Nearest *above  = g_new0 (Nearest, width);
  g_autofree Nearest *below  = g_new (Nearest, width * BAND_ROWS);
  g_autofree Nearest *owners = g_new (Nearest, width);
  g_autofree gint    *xs     = g_new (gint, width);
  g_autofree gint64  *starts = g_new (gint64, width);
  g_autofree guint32 *row    = g_new (guint32, width);
  Grower              grower = { self, distance, above, below, xs, starts, owners };
  TesseraLabelWriter  writer = tessera_label_writer_new (&self->area);

  for (gint y = 0; y < self->area.height; y++)
    {
      if (y % BAND_ROWS == 0)
        look_below (&grower, y);
      stamp_row (self, y, above);
      grow_row (&grower, y, room, row);
      tessera_label_writer_begin_row (&writer);
      tessera_label_writer_add_pixels (&writer, row, 0, self->area.width);
    }
  return tessera_label_writer_finish (&writer, self->pieces);
}
