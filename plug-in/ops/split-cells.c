/* Splits a picture cell by cell, so that the planes stay in the cache of the core that has the
 * cell.
 *
 * A component is a set of pixels that hang together, also by corners.  How it is split does not
 * depend on any other.  So each belongs wholly to the cell of a grid in which its first pixel lies.
 */
#include "base/threads.h"
#include "compute/builtin.h"
#include "ops/label-sets.h"
#include "ops/label-writer.h"
#include "ops/split.h"

/* Long components make the cells' boxes overlap.  If the boxes add up to more than this many times
 * the picture, splitting it whole is quicker.
 */
#define MOST_COVER 1.5
/* The planes of a smaller picture stay in the cache anyway. */
#define FEWEST_CELLS 4

typedef struct
{
  TesseraRect   box; /* of its components, with a rim of one pixel where the picture has room */
  TesseraLabels pieces;
  guint32       taken; /* runs of those that have been put back */
} Cell;

typedef struct
{
  TesseraLabels runs;  /* the label of each is its cell */
  Cell         *cells; /* by label */
} Grid;

static void
grid_clear (Grid *self)
{
  for (guint32 i = 1; self->cells && i <= self->runs.pieces; i++)
    tessera_labels_clear (&self->cells[i].pieces);
  tessera_labels_clear (&self->runs);
  g_clear_pointer (&self->cells, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grid, grid_clear)

/* The labels begin as parents, and a parent comes before its child. */
static void
share_components (Grid *self, gint side)
{
  TesseraLabels     *runs   = &self->runs;
  const TesseraRect *area   = &runs->area;
  gint               across = TESSERA_DIVIDE_UP (area->width, side);

  runs->pieces = across * TESSERA_DIVIDE_UP (area->height, side);
  self->cells  = g_new0 (Cell, runs->pieces + 1);
  for (guint32 i = 1; i < runs->end; i++)
    {
      Run         run = runs->runs[i];
      TesseraRect around
          = { area->x + run.left - 1, area->y + run.y - 1, run.right - run.left + 2, 3 };
      TesseraRect *box;

      runs->labels[i] = runs->labels[i] == i
                            ? (guint32) (1 + run.y / side * across + run.left / side)
                            : runs->labels[runs->labels[i]];
      box             = &self->cells[runs->labels[i]].box;
      around          = tessera_rect_intersect (&around, area);
      *box            = box->width ? tessera_rect_join (box, &around) : around;
    }
}

/* The pixels that all cells would read. */
static gdouble
count_cover (const Grid *self, gint halo)
{
  gdouble pixels = 0;

  for (const Cell *cell = self->cells + 1; cell <= self->cells + self->runs.pieces; cell++)
    if (cell->box.width)
      pixels += (cell->box.width + 2.0 * halo) * (cell->box.height + 2.0 * halo);
  return pixels;
}

/* What the threads that split the cells have in common. */
typedef struct
{
  Grid                  *grid;
  TesseraGroupedRuns     grouped;
  const TesseraSource   *source;
  const TesseraSplit    *split;
  const TesseraProgress *progress;
  GThread               *caller; /* which alone may report the progress */
  gint                   taken;  /* cells */
  GError                *error;  /* the first that any thread has had */
} Crew;

static gboolean
split_cell (const Crew *self, TesseraDevice *device, gint label, GError **error)
{
  const guint32 *ends = self->grouped.ends;
  Cell          *cell = &self->grid->cells[label];
  /* The mask is known already, and the brightness does not depend on what is selected. */
  TesseraSource part = { .device   = device,
                         .pixels   = self->source->pixels,
                         .encoding = self->source->encoding,
                         .area     = cell->box,
                         .progress = &(TesseraProgress){ 0 } };
  gboolean      success
      = ! cell->box.width
        || tessera_bits_split (tessera_bits_from_runs (device, cell->box, &self->grid->runs.area,
                                                       self->grouped.runs + ends[label - 1],
                                                       ends[label] - ends[label - 1]),
                               &part, self->split, &cell->pieces, error);

  tessera_device_free_buffers (device, 0);
  return success;
}

static void
take_cells (gint first, gint end, gpointer data)
{
  Crew                     *self   = data;
  g_autoptr (TesseraDevice) device = tessera_builtin_new_for_thread (self->source->device);
  gint                      n      = (gint) self->grid->runs.pieces, label;
  GError                   *error  = NULL;

  while (! error && ! g_atomic_pointer_get (&self->error)
         && (label = g_atomic_int_add (&self->taken, 1) + 1) <= n)
    if (split_cell (self, device, label, &error) && g_thread_self () == self->caller)
      tessera_progress_report (self->progress, (gdouble) label / n, &error);
  if (error && ! g_atomic_pointer_compare_and_exchange (&self->error, NULL, error))
    g_error_free (error);
}

static gboolean
split_cells (Grid *self, const TesseraSource *source, const TesseraSplit *split, GError **error)
{
  g_auto (TesseraGroupedRuns) grouped = tessera_labels_group (&self->runs);
  Crew                        crew    = {
                              self, grouped, source, split, tessera_progress_begin (source->progress, 0.5), g_thread_self ()
  };
  gint threads = MIN (source->device->units, tessera_threads_count_available ());

  tessera_threads_share (threads, threads, take_cells, &crew);
  if (crew.error)
    g_propagate_error (error, crew.error);
  return ! crew.error;
}

/* Writes the runs into which a cell has cut one of its own.  The parent of each is the first run of
 * its piece, whose label by then says where that has been written.
 */
static void
put_run_back (Cell *cell, const Run *whole, TesseraLabelWriter *writer)
{
  guint32 *parents = cell->pieces.labels;
  gint     shift   = cell->box.x - writer->area.x;

  for (gint right = whole->left; right < whole->right;)
    {
      guint32 i = ++cell->taken;

      right      = cell->pieces.runs[i].right + shift;
      parents[i] = parents[i] == i ? writer->runs->len : parents[parents[i]];
      tessera_label_writer_add (writer, cell->pieces.runs[i].left + shift, right, parents[i]);
    }
}

static TesseraLabels
put_together (Grid *self)
{
  const TesseraLabels *runs   = &self->runs;
  TesseraLabelWriter   writer = tessera_label_writer_new (&runs->area);

  for (gint y = 0; y < runs->area.height; y++)
    {
      tessera_label_writer_begin_row (&writer);
      for (guint32 i = runs->firsts[y]; i < runs->firsts[y + 1]; i++)
        put_run_back (&self->cells[runs->labels[i]], &runs->runs[i], &writer);
    }
  return tessera_label_writer_finish (&writer, 0);
}

/* A GPU needs all the work at once to be busy.  And a box of the picture is quick to read, and by
 * any thread, only from memory.
 */
static gboolean
suits_cells (const TesseraSource *source, const TesseraSplit *split)
{
  gint side = source->device->tuning.cell_side;

  return source->device->kind == TESSERA_DEVICE_BUILTIN
         && tessera_source_count_pixels (source) > FEWEST_CELLS * side * side
         && (split->brightness == 0 || tessera_surface_is_bitmap (source->pixels));
}

gboolean
tessera_bits_split_in_cells (const TesseraPlane  *bits,
                             const TesseraSource *source,
                             const TesseraSplit  *split,
                             TesseraLabels       *labels,
                             GError             **error)
{
  g_auto (Grid) self = { 0 };

  if (! suits_cells (source, split))
    return tessera_bits_split (bits, source, split, labels, error);
  if (! tessera_bits_join (bits, TRUE, &self.runs, error))
    return FALSE;
  share_components (&self, source->device->tuning.cell_side);
  if (count_cover (&self, split->brightness > 0 ? tessera_measure_get_halo (split->measure) : 0)
      > MOST_COVER * tessera_source_count_pixels (source))
    {
      grid_clear (&self);
      return tessera_bits_split (bits, source, split, labels, error);
    }
  if (! split_cells (&self, source, split, error))
    return FALSE;
  *labels = put_together (&self);
  return TRUE;
}
