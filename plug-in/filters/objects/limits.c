/* Measures the pieces, and keeps those within the limits as objects. */
#include "filters/objects/stages.h"

#include <math.h>
#include <string.h>

#include "base/threads.h"
#include "ops/label-map.h"
#include "ops/label-sets.h"
#include "ops/skeleton.h"

#define SIZE_BINS_AN_OCTAVE 6
#define SIZE_OCTAVES 32
#define LARGEST_SPECK 50
/* A piece of a dish's rim runs along the outline for so many times its depth. */
#define LENGTH_OF_SLIVER 6.0
/* Fewer objects than this are not worth another thread. */
#define LEAST_SHARE 64

typedef struct
{
  guint32  count;
  gint     left, top, right, bottom;
  guint32  number;     /* of its object, or 0 */
  guint32  region;     /* its row */
  guint32  on_outline; /* its pixels that touch what is not inside */
  gboolean on_edge;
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

/* Whether each pixel of row y is inside, with a pixel that is not on both ends. */
static guint8 *
read_inside (const TesseraSurface *inside, const TesseraRect *area, gint y)
{
  guint8            *flags  = g_new0 (guint8, area->width + 2);
  gsize              stride = area->width * tessera_format_bytes (inside->format);
  g_autofree guint8 *row    = g_malloc (stride);

  if (y < 0 || y >= area->height)
    return flags;
  inside->read (inside, &(TesseraRect){ area->x, area->y + y, area->width, 1 }, row, stride);
  for (gint x = 0; x < area->width; x++)
    flags[x + 1] = tessera_get_fraction (row, inside->format.depth, x) >= 0.5;
  return flags;
}

static void
count_pixels_on_outline (const TesseraSurface *inside, const TesseraLabels *labels, Piece *pieces)
{
  g_autofree guint8 *above = NULL, *own = read_inside (inside, &labels->area, -1),
                    *below = read_inside (inside, &labels->area, 0);

  for (gint y = 0; y < labels->area.height; y++)
    {
      g_free (above);
      above = own, own = below, below = read_inside (inside, &labels->area, y + 1);
      for (guint32 i = labels->firsts[y]; i < labels->firsts[y + 1]; i++)
        for (gint x = labels->runs[i].left + 1; x <= labels->runs[i].right; x++)
          pieces[labels->labels[i]].on_outline += ! (own[x - 1] & own[x + 1] & above[x] & below[x]);
    }
}

static void
mark_those_on_edge (const TesseraScreening *self, const TesseraLabels *labels, Piece *pieces)
{
  if (self->inside && labels->pieces > 0)
    count_pixels_on_outline (self->inside, labels, pieces);
  for (Piece *piece = pieces + 1; piece <= pieces + labels->pieces; piece++)
    piece->on_edge = piece->on_outline > 0 || piece->left == 0 || piece->top == 0
                     || piece->right == labels->area.width || piece->bottom == labels->area.height;
}

/* A piece whose centroid lies in no region, as that of a ring may, is in that of its first pixel.
 */
static void
find_regions (const TesseraRegions *regions, const TesseraLabels *labels, Piece *pieces)
{
  g_autofree TesseraPoint *sums = g_new0 (TesseraPoint, labels->pieces + 1);

  for (guint32 i = labels->end - 1; i > 0; i--)
    {
      const Run *run = &labels->runs[i];

      sums[labels->labels[i]].x += (run->left + run->right) / 2.0 * (run->right - run->left);
      sums[labels->labels[i]].y += (run->right - run->left) * (run->y + 0.5);
      pieces[labels->labels[i]].region
          = tessera_labels_get (&regions->pixels, labels->area.x + run->left,
                                labels->area.y + run->y)
            - 1;
    }
  for (guint32 i = 1; i <= labels->pieces; i++)
    {
      guint32 number = tessera_labels_get (&regions->pixels,
                                           labels->area.x + (gint) (sums[i].x / pieces[i].count),
                                           labels->area.y + (gint) (sums[i].y / pieces[i].count));

      pieces[i].region = number ? number - 1 : pieces[i].region;
    }
}

static gint
choose_min_size (const Piece *pieces, guint32 n, gdouble least_clear)
{
  g_autoptr (GArray) areas = g_array_sized_new (FALSE, FALSE, sizeof (gdouble), n);

  for (guint32 i = 1; i <= n; i++)
    g_array_append_vals (areas, &(gdouble){ pieces[i].count }, 1);
  return tessera_sizes_find_minimum (areas, least_clear);
}

static gboolean
is_sliver (const Piece *piece)
{
  return (gdouble) piece->on_outline * piece->on_outline > LENGTH_OF_SLIVER * piece->count;
}

/* Numbers the pieces that their size and place do not reject, and returns how many there are. */
static guint32
reject_by_size (TesseraScreening *self, const TesseraLabels *labels, Piece *pieces)
{
  const TesseraLimits *limits = &self->limits;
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
      else if ((limits->exclude_edge && piece->on_edge) || (self->is_in_dish && is_sliver (piece)))
        self->rejected[TESSERA_ON_EDGE]++;
      else
        piece->number = ++kept;
      self->rejected_in[piece->region] += ! piece->number;
    }
  return kept;
}

/* The label that each run's piece has by now. */
static guint32 *
number_runs (const TesseraLabels *labels, const Piece *pieces, guint32 *numbers)
{
  for (guint32 i = 1; i < labels->end; i++)
    numbers[i] = pieces[labels->labels[i]].number;
  return numbers;
}

static void
begin_rows (const TesseraObjects *self, const TesseraScreening *screening, const Piece *pieces)
{
  const TesseraRect *area = &self->labels.area;

  for (guint32 i = 1; i <= self->labels.pieces; i++)
    if (pieces[i].number)
      *tessera_object_at (self->rows, pieces[i].number - 1) = (TesseraObject){
        .count      = pieces[i].count,
        .left       = area->x + pieces[i].left,
        .top        = area->y + pieces[i].top,
        .width      = pieces[i].right - pieces[i].left,
        .height     = pieces[i].bottom - pieces[i].top,
        .on_edge    = pieces[i].on_edge ? "true" : "false",
        .region     = tessera_regions_get_name (screening->regions, pieces[i].region),
        .region_row = pieces[i].region,
        .label      = screening->values ? tessera_map_value_to_number (
                          &g_array_index (screening->values, TesseraMapValue, i - 1))
                                        : NAN,
      };
}

typedef struct
{
  const TesseraObjects   *objects;
  const TesseraScreening *screening;
  TesseraGroupedRuns      grouped;
} Shapes;

static void
measure_some (gint first, gint end, gpointer data)
{
  const Shapes              *self  = data;
  const TesseraRuler        *ruler = self->screening->ruler;
  g_auto (TesseraShapeGauge) gauge
      = { ruler, self->screening->diagonal, self->screening->values != NULL };

  for (gint i = first; i < end; i++)
    {
      TesseraObject *object = tessera_object_at (self->objects->rows, i);
      const Run     *runs   = self->grouped.runs + self->grouped.ends[i];
      guint32        n      = self->grouped.ends[i + 1] - self->grouped.ends[i];

      tessera_shape_measure (&gauge, runs, n, object);
      object->x += self->objects->labels.area.x;
      object->y += self->objects->labels.area.y;
      if (self->screening->wants_lengths)
        {
          g_auto (TesseraSkeleton) skeleton = tessera_skeleton_find (runs, n);

          tessera_skeleton_measure (&skeleton,
                                    (TesseraPoint){ ruler->pixel_width, ruler->pixel_height },
                                    &object->length, &object->total_length);
        }
    }
}

static void
measure_shapes (const TesseraObjects   *self,
                const TesseraScreening *screening,
                const Piece            *pieces,
                gint                    n)
{
  TesseraLabels kept   = self->labels;
  Shapes        shapes = { self, screening };

  kept.labels    = number_runs (&self->labels, pieces, g_new (guint32, kept.end));
  kept.pieces    = n;
  shapes.grouped = tessera_labels_group (&kept);
  g_free (kept.labels);
  tessera_threads_share (
      n, MIN (screening->wants_lengths ? n : n / LEAST_SHARE, tessera_threads_get_limit ()),
      measure_some, &shapes);
  tessera_grouped_runs_clear (&shapes.grouped);
}

/* Numbers the pieces anew, and returns how many are left. */
static guint32
reject_by_shape (const TesseraObjects *self, TesseraScreening *screening, Piece *pieces)
{
  guint32 kept = 0;

  for (Piece *piece = pieces + 1; piece <= pieces + self->labels.pieces; piece++)
    if (piece->number
        && tessera_object_at (self->rows, piece->number - 1)->circularity
               < screening->limits.min_circularity)
      {
        screening->rejected[TESSERA_NOT_ROUND]++;
        screening->rejected_in[piece->region]++;
        piece->number = 0;
      }
    else if (piece->number)
      {
        if (piece->number != ++kept)
          memcpy (tessera_object_at (self->rows, kept - 1),
                  tessera_object_at (self->rows, piece->number - 1), sizeof (TesseraObject));
        tessera_object_at (self->rows, kept - 1)->number = piece->number = kept;
      }
  return kept;
}

static guint32 *
find_claims (const TesseraLabels *labels, const Piece *pieces, guint32 n, gint min_size)
{
  guint32 *claims = number_runs (labels, pieces, g_new0 (guint32, labels->end));

  for (guint32 i = 1; i < labels->end; i++)
    if (! claims[i] && pieces[labels->labels[i]].count >= (guint32) min_size)
      claims[i] = n + 1;
  return claims;
}

gboolean
tessera_objects_apply_limits (TesseraObjects *self, TesseraScreening *screening, GError **error)
{
  TesseraLabels    *labels = &self->labels;
  g_autofree Piece *pieces = sum_pieces (labels);
  guint32           n;

  screening->rejected_in = g_new0 (gint, tessera_regions_count_rows (screening->regions));
  if (tessera_regions_count_rows (screening->regions) > 1)
    find_regions (screening->regions, labels, pieces);
  if (screening->limits.min_size < 0)
    screening->limits.min_size = choose_min_size (pieces, labels->pieces, screening->least_clear);
  mark_those_on_edge (screening, labels, pieces);
  n = reject_by_size (screening, labels, pieces);
  if (n > TESSERA_MOST_OBJECTS)
    return tessera_fail (
        error, _ ("There are %u objects, and the limit is %d. Raise min-size, or smooth."), n,
        TESSERA_MOST_OBJECTS);
  g_array_set_size (self->rows->rows, n);
  begin_rows (self, screening, pieces);
  measure_shapes (self, screening, pieces, (gint) n);
  n = reject_by_shape (self, screening, pieces);
  g_array_set_size (self->rows->rows, n);
  if (screening->wants_claims)
    screening->claims = find_claims (labels, pieces, n, screening->limits.min_size);
  number_runs (labels, pieces, labels->labels);
  labels->pieces = n;
  return TRUE;
}

void
tessera_screening_clear (TesseraScreening *self)
{
  g_clear_pointer (&self->rejected_in, g_free);
  g_clear_pointer (&self->claims, g_free);
  tessera_histogram_clear (&self->sizes);
}
