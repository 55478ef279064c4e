/* Measures the pieces, and keeps those within the limits as objects. */
#include "filters/objects/stages.h"

#include <math.h>

#include "base/threads.h"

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
  guint32  runs;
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
      gboolean   first = piece->runs++ == 0;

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
                               .on_edge = piece->on_edge ? "true" : "false",
                               .region
                               = tessera_regions_get_name (self->screening->regions, piece->region),
                               .region_row = piece->region };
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
    if (piece->number && all[piece->number - 1].circularity < self->limits.min_circularity)
      {
        self->rejected[TESSERA_NOT_ROUND]++;
        self->rejected_in[piece->region]++;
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
  Shapes            shapes = { self, &labels->area };
  guint32           n;

  self->rejected_in = g_new0 (gint, tessera_regions_count_rows (self->regions));
  if (tessera_regions_count_rows (self->regions) > 1)
    find_regions (self->regions, labels, pieces);
  if (self->limits.min_size < 0)
    self->limits.min_size = choose_min_size (pieces, labels->pieces, self->least_clear);
  mark_those_on_edge (self, labels, pieces);
  n = reject_by_size (self, labels, pieces);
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

void
tessera_screening_clear (TesseraScreening *self)
{
  g_clear_pointer (&self->rejected_in, g_free);
  tessera_histogram_clear (&self->sizes);
}
