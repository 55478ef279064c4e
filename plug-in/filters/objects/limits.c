/* Measures the pieces, and keeps those within the limits as objects. */
#include "filters/objects/objects.h"

#include <math.h>
#include <string.h>

#include "base/threads.h"
#include "ops/label-sets.h"
#include "ops/skeleton.h"

/* A piece of a dish's rim runs along the outline for so many times its depth. */
#define LENGTH_OF_SLIVER 6.0
/* Fewer objects than this are not worth another thread. */
#define LEAST_SHARE 64

typedef struct
{
  guint32       count;
  gint          left, top, right, bottom;
  guint32       number;     /* of its object, or 0 */
  guint32       region;     /* its row */
  guint32       on_outline; /* its pixels that touch what is not inside */
  gboolean      on_edge;
  gboolean      is_outside; /* of all regions */
  TesseraReason reason;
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
      gboolean   first = piece->count == 0;

      piece->count += run->right - run->left;
      piece->left   = first ? run->left : MIN (piece->left, run->left);
      piece->top    = first ? run->y : piece->top;
      piece->right  = MAX (piece->right, run->right);
      piece->bottom = run->y + 1;
    }
  return pieces;
}

static void
count_pixels_on_outline (const TesseraSegmentation *found, Piece *pieces)
{
  g_auto (TesseraLabels) outer  = tessera_labels_subtract (&found->pieces, &found->interior);
  g_autofree guint32    *counts = tessera_labels_count_pixels (&outer);

  for (guint32 i = 1; i <= outer.pieces; i++)
    pieces[i].on_outline = counts[i];
}

static void
mark_those_on_edge (const TesseraSegmentation *found, Piece *pieces)
{
  const TesseraLabels *labels = &found->pieces;

  if (found->interior.end)
    count_pixels_on_outline (found, pieces);
  for (Piece *piece = pieces + 1; piece <= pieces + labels->pieces; piece++)
    piece->on_edge = piece->on_outline > 0 || piece->left == 0 || piece->top == 0
                     || piece->right == labels->area.width || piece->bottom == labels->area.height;
}

/* A piece whose centroid lies in no region, as that of a ring may, is in the region of its first
 * row that begins in one.  A piece that was split off a filled hole may have no such row.
 */
static void
find_regions (const TesseraRegions *regions, const TesseraLabels *labels, Piece *pieces)
{
  g_autofree TesseraPoint *sums   = g_new0 (TesseraPoint, labels->pieces + 1);
  g_autofree guint32      *firsts = g_new0 (guint32, labels->pieces + 1);

  for (guint32 i = 1; i < labels->end; i++)
    {
      const Run *run   = &labels->runs[i];
      guint32    label = labels->labels[i];

      sums[label].x += (run->left + run->right) / 2.0 * (run->right - run->left);
      sums[label].y += (run->right - run->left) * (run->y + 0.5);
      if (! firsts[label])
        firsts[label] = tessera_labels_get (&regions->pixels, labels->area.x + run->left,
                                            labels->area.y + run->y);
    }
  for (guint32 i = 1; i <= labels->pieces; i++)
    {
      guint32 number = tessera_labels_get (&regions->pixels,
                                           labels->area.x + (gint) (sums[i].x / pieces[i].count),
                                           labels->area.y + (gint) (sums[i].y / pieces[i].count));

      number               = number ? number : firsts[i];
      pieces[i].region     = MAX (number, 1) - 1;
      pieces[i].is_outside = number == 0;
    }
}

/* Pieces that are too large to be objects say nothing of how small an object can be. */
static gint
choose_min_size (const Piece *pieces, guint32 n, gint max_size, const TesseraSizeHints *hints)
{
  g_autoptr (GArray) areas = g_array_sized_new (FALSE, FALSE, sizeof (gdouble), n);
  g_autoptr (GArray) inner = g_array_sized_new (FALSE, FALSE, sizeof (gdouble), n);

  for (guint32 i = 1; i <= n; i++)
    {
      gdouble area = pieces[i].count;

      if (max_size && area > max_size)
        continue;
      g_array_append_val (areas, area);
      if (! pieces[i].on_edge)
        g_array_append_val (inner, area);
    }
  return tessera_sizes_find_minimum (areas, inner, hints);
}

static gboolean
is_sliver (const Piece *piece)
{
  return (gdouble) piece->on_outline * piece->on_outline > LENGTH_OF_SLIVER * piece->count;
}

/* Numbers the pieces that their size and place do not reject, and returns how many there are. */
static guint32
reject_by_size (const TesseraSegmentation *found,
                const TesseraLimits       *limits,
                gint                       min_size,
                Piece                     *pieces)
{
  guint32 kept = 0;

  for (Piece *piece = pieces + 1; piece <= pieces + found->pieces.pieces; piece++)
    {
      if (piece->count < (guint32) min_size)
        piece->reason = TESSERA_TOO_SMALL;
      else if (limits->max_size && piece->count > (guint32) limits->max_size)
        piece->reason = TESSERA_TOO_LARGE;
      else if ((limits->exclude_edge && piece->on_edge) || piece->is_outside
               || (found->is_in_dish && is_sliver (piece)))
        piece->reason = TESSERA_ON_EDGE;
      else
        piece->reason = TESSERA_ACCEPTED;
      piece->number = piece->reason == TESSERA_ACCEPTED ? ++kept : 0;
    }
  return kept;
}

/* Gives each run the number that its piece has by now. */
static void
number_runs (TesseraLabels             *labels,
             const TesseraSegmentation *found,
             const Piece               *pieces,
             guint32                    n)
{
  for (guint32 i = 1; i < labels->end; i++)
    labels->labels[i] = pieces[found->pieces.labels[i]].number;
  labels->pieces = n;
}

static void
begin_rows (const TesseraObjects *self, const TesseraCounting *counting, const Piece *pieces)
{
  const TesseraSegmentation *found = counting->found;
  const TesseraRect         *area  = &found->pieces.area;
  GStringChunk              *texts = self->rows->texts;
  const gchar *chosen = g_string_chunk_insert (texts, tessera_job_get_choices (counting->job));

  for (guint32 i = 1; i <= found->pieces.pieces; i++)
    if (pieces[i].number)
      *tessera_object_at (self->rows, pieces[i].number - 1) = (TesseraObject){
        .count        = pieces[i].count,
        .left         = area->x + pieces[i].left,
        .top          = area->y + pieces[i].top,
        .width        = pieces[i].right - pieces[i].left,
        .height       = pieces[i].bottom - pieces[i].top,
        .mean         = NAN,
        .color        = "",
        .on_edge      = pieces[i].on_edge ? "true" : "false",
        .part_count   = NAN,
        .part_percent = NAN,
        .part_objects = NAN,
        .unit         = counting->ruler.unit,
        .scale_from   = tessera_scale_get_origin_name (&counting->ruler.scale),
        .region       = g_string_chunk_insert_const (
                  texts, tessera_regions_get_name (&found->regions, pieces[i].region)),
        .chosen     = chosen,
        .region_row = pieces[i].region,
        .piece      = i,
        .label      = tessera_segmentation_get_value (found, i),
        .positive   = "",
        .edited     = "false",
      };
}

typedef struct
{
  const TesseraObjects  *objects;
  const TesseraCounting *counting;
  gboolean               wants_lengths;
  TesseraGroupedRuns     grouped;
} Shapes;

static void
measure_some (gint first, gint end, gpointer data)
{
  const Shapes              *self  = data;
  const TesseraRuler        *ruler = &self->counting->ruler;
  g_auto (TesseraShapeGauge) gauge
      = { ruler, self->counting->found->diagonal, self->counting->found->may_be_apart };

  for (gint i = first; i < end; i++)
    {
      TesseraObject *object = tessera_object_at (self->objects->rows, i);
      const Run     *runs   = self->grouped.runs + self->grouped.ends[i];
      guint32        n      = self->grouped.ends[i + 1] - self->grouped.ends[i];

      tessera_shape_measure (&gauge, runs, n, object);
      object->x += self->objects->labels.area.x;
      object->y += self->objects->labels.area.y;
      if (self->wants_lengths)
        {
          g_auto (TesseraSkeleton) skeleton = tessera_skeleton_find (runs, n);

          tessera_skeleton_measure (&skeleton,
                                    (TesseraPoint){ ruler->pixel_width, ruler->pixel_height },
                                    &object->length, &object->total_length);
        }
    }
}

static void
measure_shapes (const TesseraObjects *self, const TesseraCounting *counting)
{
  const TesseraObjectSettings *settings = counting->job->settings;
  gint                         n        = (gint) self->labels.pieces;
  Shapes shapes = { self, counting, settings->skeleton, tessera_labels_group (&self->labels) };

  tessera_threads_share (
      n, MIN (settings->skeleton ? n : n / LEAST_SHARE, tessera_threads_count_available ()),
      measure_some, &shapes);
  tessera_grouped_runs_clear (&shapes.grouped);
}

/* Numbers the pieces anew, and returns how many are left. */
static guint32
reject_by_shape (const TesseraObjects *self, gdouble min_circularity, Piece *pieces)
{
  guint32 kept = 0;

  for (guint32 i = 0; i < self->labels.pieces; i++)
    {
      TesseraObject *object = tessera_object_at (self->rows, i);
      Piece         *piece  = &pieces[object->piece];

      piece->reason  = object->circularity < min_circularity ? TESSERA_NOT_ROUND : TESSERA_ACCEPTED;
      object->number = piece->number = piece->reason == TESSERA_ACCEPTED ? ++kept : 0;
      if (piece->number)
        memmove (tessera_object_at (self->rows, kept - 1), object, sizeof *object);
    }
  return kept;
}

static gint
settle_min_size (const TesseraCounting *counting, const TesseraLimits *limits, const Piece *pieces)
{
  const TesseraSegmentation   *found    = counting->found;
  const TesseraObjectSettings *settings = counting->job->settings;
  gint                         size     = limits->min_size >= 0 ? limits->min_size
                                          : found->min_size >= 0
                                              ? found->min_size
                                              : choose_min_size (pieces, found->pieces.pieces, limits->max_size, &found->sizes);

  if (limits->min_size < 0 && limits->max_size && size > limits->max_size)
    size = MIN (TESSERA_USUAL_MIN_SIZE, limits->max_size / 2);
  if (limits->min_size < 0 && tessera_match_chooses (&settings->match))
    g_string_append_printf (counting->job->results.chosen, " min-size=%d", size);
  return size;
}

gboolean
tessera_objects_apply_limits (TesseraObjects        *self,
                              const TesseraCounting *counting,
                              const TesseraLimits   *limits,
                              GError               **error)
{
  const TesseraSegmentation *found  = counting->found;
  g_autofree Piece          *pieces = sum_pieces (&found->pieces);
  guint32                    n;

  if (tessera_regions_count_rows (&found->regions) > 1)
    find_regions (&found->regions, &found->pieces, pieces);
  mark_those_on_edge (found, pieces);
  self->min_size = settle_min_size (counting, limits, pieces);
  n              = reject_by_size (found, limits, self->min_size, pieces);
  if (n > TESSERA_MOST_OBJECTS)
    return tessera_fail (
        error,
        _ ("There are %u objects, and the limit is %d. Raise min-size, or smooth the picture."), n,
        TESSERA_MOST_OBJECTS);
  self->labels     = tessera_labels_borrow_runs (&found->pieces);
  self->part_level = NAN;
  g_array_set_size (self->rows->rows, n);
  begin_rows (self, counting, pieces);
  number_runs (&self->labels, found, pieces, n);
  measure_shapes (self, counting);
  n = reject_by_shape (self, limits->min_circularity, pieces);
  g_array_set_size (self->rows->rows, n);
  if (n < self->labels.pieces)
    number_runs (&self->labels, found, pieces, n);
  self->verdicts = g_array_sized_new (FALSE, FALSE, sizeof (TesseraVerdict), found->pieces.pieces);
  for (const Piece *piece = pieces + 1; piece <= pieces + found->pieces.pieces; piece++)
    g_array_append_vals (self->verdicts,
                         (&(TesseraVerdict){ piece->count, piece->region, piece->reason }), 1);
  return TRUE;
}

void
tessera_objects_clear (TesseraObjects *self)
{
  tessera_labels_clear (&self->labels);
  tessera_labels_clear (&self->grown);
  tessera_labels_clear (&self->part);
  g_clear_pointer (&self->verdicts, g_array_unref);
}
