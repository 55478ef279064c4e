/* Measures the pieces, and keeps those within the limits as objects. */
#include "filters/objects/stages.h"

#include <math.h>

#include "base/threads.h"

#define SIZE_BINS_AN_OCTAVE 6
#define SIZE_OCTAVES 32
#define LARGEST_SPECK 50
/* Fewer objects than this are not worth another thread. */
#define LEAST_SHARE 64

typedef struct
{
  guint32 count;
  gint    left, top, right, bottom;
  guint32 runs;
  guint32 number; /* of its object, or 0 */
} Piece;

/* The pieces by their labels, so element 0 is unused. */
static Piece *
sum_pieces (const TesseraLabels *labels)
{
  Piece *pieces = g_new0 (Piece, labels->pieces + 1);

  for (guint32 i = 1; i < labels->end; i++)
    {
      const Run *run   = &labels->runs[i];
      Piece     *piece = &pieces[labels->labels[i]];
      gboolean   first = piece->runs++ == 0;

      piece->count += run->right - run->left;
      piece->left   = first ? run->left : MIN (piece->left, run->left);
      piece->top    = first ? run->y : piece->top;
      piece->right  = MAX (piece->right, run->right);
      piece->bottom = run->y + 1;
    }
  return pieces;
}

static gboolean
is_on_edge (const Piece *piece, const TesseraRect *area)
{
  return piece->left == 0 || piece->top == 0 || piece->right == area->width
         || piece->bottom == area->height;
}

/* Numbers the pieces that their size and place do not reject, and returns how many there are. */
static guint32
reject_by_size (TesseraScreening *self, const TesseraLabels *labels, Piece *pieces)
{
  const TesseraLimits *limits = self->limits;
  guint32              kept   = 0;

  self->sizes        = (TesseraHistogram){ .bins        = SIZE_BINS_AN_OCTAVE * SIZE_OCTAVES,
                                           .step        = 1.0 / SIZE_BINS_AN_OCTAVE,
                                           .logarithmic = TRUE };
  self->sizes.counts = g_new0 (guint64, self->sizes.bins);
  for (Piece *piece = pieces + 1; piece <= pieces + labels->pieces; piece++)
    {
      self->sizes.counts[(gint) (log2 (piece->count) * SIZE_BINS_AN_OCTAVE)]++;
      self->specks += piece->count < (guint32) MIN (limits->min_size, LARGEST_SPECK);
      if (piece->count < (guint32) limits->min_size)
        self->rejected[TESSERA_TOO_SMALL]++;
      else if (limits->max_size && piece->count > (guint32) limits->max_size)
        self->rejected[TESSERA_TOO_LARGE]++;
      else if (limits->exclude_edge && is_on_edge (piece, &labels->area))
        self->rejected[TESSERA_ON_EDGE]++;
      else
        piece->number = ++kept;
    }
  return kept;
}

typedef struct
{
  const TesseraScreening *screening;
  const TesseraRect      *area;
  TesseraObject          *objects;
  Run                    *runs; /* object by object */
  guint32                *ends; /* of each one's, by its number */
} Shapes;

static void
group_runs (Shapes *self, const TesseraLabels *labels, const Piece *pieces, guint32 n)
{
  guint32 total = 0;

  self->ends = g_new0 (guint32, n + 1);
  for (const Piece *piece = pieces + 1; piece <= pieces + labels->pieces; piece++)
    if (piece->number)
      {
        self->ends[piece->number] = total;
        total += piece->runs;
        self->objects[piece->number - 1]
            = (TesseraObject){ .count   = piece->count,
                               .left    = self->area->x + piece->left,
                               .top     = self->area->y + piece->top,
                               .width   = piece->right - piece->left,
                               .height  = piece->bottom - piece->top,
                               .on_edge = is_on_edge (piece, self->area) ? "true" : "false" };
      }
  self->runs = g_new (Run, total + 1);
  for (guint32 i = 1; i < labels->end; i++)
    if (pieces[labels->labels[i]].number)
      self->runs[self->ends[pieces[labels->labels[i]].number]++] = labels->runs[i];
}

static void
measure_some (gint first, gint end, gpointer data)
{
  const Shapes              *self  = data;
  g_auto (TesseraShapeGauge) gauge = { self->screening->ruler, self->screening->diagonal };

  for (gint i = first; i < end; i++)
    {
      TesseraObject *object = &self->objects[i];

      tessera_shape_measure (&gauge, self->runs + self->ends[i], self->ends[i + 1] - self->ends[i],
                             object);
      object->x += self->area->x;
      object->y += self->area->y;
    }
}

static void
reject_by_shape (TesseraScreening *self, TesseraLabels *labels, Piece *pieces, GArray *objects)
{
  TesseraObject *all  = (TesseraObject *) objects->data;
  guint32        kept = 0;

  for (Piece *piece = pieces + 1; piece <= pieces + labels->pieces; piece++)
    if (piece->number && all[piece->number - 1].circularity < self->limits->min_circularity)
      {
        self->rejected[TESSERA_NOT_ROUND]++;
        piece->number = 0;
      }
    else if (piece->number)
      {
        if (piece->number != ++kept)
          all[kept - 1] = all[piece->number - 1];
        all[kept - 1].number = piece->number = kept;
      }
  g_array_set_size (objects, kept);
  for (guint32 i = 1; i < labels->end; i++)
    labels->labels[i] = pieces[labels->labels[i]].number;
  labels->pieces = kept;
}

gboolean
tessera_objects_apply_limits (TesseraScreening *self,
                              TesseraLabels    *labels,
                              GArray           *objects,
                              GError          **error)
{
  g_autofree Piece *pieces = sum_pieces (labels);
  guint32           n      = reject_by_size (self, labels, pieces);
  Shapes            shapes = { self, &labels->area };

  if (n > TESSERA_MOST_OBJECTS)
    return tessera_fail (
        error, _ ("There are %u objects, and the limit is %d. Raise min-size, or smooth."), n,
        TESSERA_MOST_OBJECTS);
  shapes.objects = (TesseraObject *) g_array_set_size (objects, n)->data;
  group_runs (&shapes, labels, pieces, n);
  tessera_threads_share ((gint) n, MIN ((gint) n / LEAST_SHARE, tessera_threads_get_limit ()),
                         measure_some, &shapes);
  g_free (shapes.runs);
  g_free (shapes.ends);
  reject_by_shape (self, labels, pieces, objects);
  return TRUE;
}
