/* From the match to the rows: the stages of counting objects, in their order.  A preview keeps what
 * the first two have given, so that a limit or a click repeats only what comes after it.
 */
#include "files/label-file.h"
#include "filters/objects/objects.h"
#include "job/provenance.h"
#include "ops/label-sets.h"

/* GIMP takes whole tiles best, which are this high. */
#define STRIP_ROWS 128

/* The parameters that have no effect until after the measuring, or after the segmentation. */
#define AFTER_MEASURING "keep", "positive", "order", "edits"
#define AFTER_SEGMENTATION                                                                  \
  "min-size", "max-size", "min-circularity", "exclude-edge", "pixels-per-cm", "pixel-size", \
      "unit", "part", "intensity", "grow", "skeleton", AFTER_MEASURING

typedef struct
{
  gchar         *key; /* all that its result depends on; NULL while there is none */
  TesseraNotices notices;
} Stage;

typedef struct
{
  Stage               segmenting, measuring;
  TesseraSegmentation found;
  TesseraObjects      measured; /* it owns these rows */
  gchar              *chosen;   /* by then */
} Memory;

static void
forget_stage (Stage *self)
{
  g_clear_pointer (&self->key, g_free);
  tessera_notices_clear (&self->notices);
}

static void
forget_measured (Memory *self)
{
  forget_stage (&self->measuring);
  g_clear_pointer (&self->measured.rows, tessera_rows_free);
  g_clear_pointer (&self->chosen, g_free);
  tessera_objects_clear (&self->measured);
}

static void
forget_all (Memory *self)
{
  forget_measured (self);
  forget_stage (&self->segmenting);
  tessera_segmentation_clear (&self->found);
}

static void
free_memory (gpointer memory)
{
  forget_all (memory);
  g_free (memory);
}

static gchar *
make_key (const TesseraJob *job, const gchar *const *later)
{
  g_autofree gchar *key = tessera_memo_make_key (job->settings, &job->source.area, later);

  return g_strdup_printf ("%d %s", tessera_objects_look_around_them (job), key);
}

/* While a stage runs, the job has its notices, so that they can be told again without it. */
static void
swap_notices (TesseraJob *job, Stage *stage)
{
  TesseraNotices own = job->notices;

  job->notices   = stage->notices;
  stage->notices = own;
}

/* A job that was cancelled has read no real pixels, so its result must not be kept. */
static gboolean
end_stage (Stage *self, TesseraJob *job, gboolean success, const gchar *key, GError **error)
{
  swap_notices (job, self);
  if (! success || ! tessera_source_check (&job->source, 0, error))
    return FALSE;
  self->key = g_strdup (key);
  return TRUE;
}

static gboolean
recall_or_segment (Memory *self, TesseraJob *job, const TesseraSource *source, GError **error)
{
  g_autofree gchar *key = make_key (job, TESSERA_LIST (AFTER_SEGMENTATION));

  if (g_strcmp0 (key, self->segmenting.key) != 0)
    {
      forget_all (self);
      swap_notices (job, &self->segmenting);
      if (! end_stage (&self->segmenting, job,
                       tessera_segmentation_find (&self->found, job, source, error), key, error))
        return FALSE;
    }
  tessera_notices_add_all (&job->notices, &self->segmenting.notices);
  g_string_assign (job->results.chosen, self->found.chosen);
  return TRUE;
}

static gboolean
look_around (TesseraObjects *objects, const TesseraCounting *counting, GError **error)
{
  const TesseraLabels *labels = &objects->labels, *pieces = &counting->found->pieces;
  g_autofree guint32  *claims = g_memdup2 (labels->labels, sizeof *claims * labels->end);

  for (guint32 i = 1; i < labels->end; i++)
    if (! claims[i] && ! tessera_piece_is_too_small (objects, pieces->labels[i]))
      claims[i] = labels->pieces + 1;
  return tessera_objects_look_around (objects, counting->job, claims, &counting->found->examined,
                                      error);
}

static gboolean
measure (TesseraObjects *objects, const TesseraCounting *counting, GError **error)
{
  const TesseraObjectSettings *settings = counting->job->settings;

  return tessera_objects_apply_limits (objects, counting, &settings->limits, error)
         && tessera_objects_take_means (objects, counting, FALSE, error)
         && (! tessera_objects_look_around_them (counting->job)
             || look_around (objects, counting, error))
         && tessera_objects_find_part (objects, counting->job, error);
}

static gboolean
recall_or_measure (Memory                *self,
                   TesseraObjects        *objects,
                   const TesseraCounting *counting,
                   GError               **error)
{
  TesseraJob           *job  = counting->job;
  const TesseraObjects *kept = &self->measured;
  g_autofree gchar     *key  = make_key (job, TESSERA_LIST (AFTER_MEASURING));

  if (g_strcmp0 (key, self->measuring.key) != 0)
    {
      forget_measured (self);
      self->measured.rows = tessera_rows_new (objects->rows->table, job);
      swap_notices (job, &self->measuring);
      if (! end_stage (&self->measuring, job, measure (&self->measured, counting, error), key,
                       error))
        return FALSE;
      self->chosen = g_strdup (job->results.chosen->str);
    }
  tessera_notices_add_all (&job->notices, &self->measuring.notices);
  g_string_assign (job->results.chosen, self->chosen);
  tessera_rows_add_all (objects->rows, kept->rows);
  *objects = (TesseraObjects){ objects->rows,
                               tessera_labels_copy (&kept->labels),
                               tessera_labels_copy (&kept->grown),
                               tessera_labels_copy (&kept->part),
                               kept->part_level,
                               g_array_copy (kept->verdicts),
                               kept->min_size };
  return TRUE;
}

static gboolean
sort_out (TesseraObjects *objects, const TesseraCounting *counting, GError **error)
{
  TesseraJob              *job  = counting->job;
  const TesseraObjectPlan *plan = job->plan.data;

  tessera_objects_mark_positives (objects, plan);
  if (job->preview.shrink && plan->keep->len > 0)
    {
      job->results.unkept = tessera_rows_new (objects->rows->table, job);
      tessera_rows_add_all (job->results.unkept, objects->rows);
    }
  tessera_objects_keep (objects, plan);
  if (((const TesseraObjectSettings *) job->settings)->order == TESSERA_ORDER_READING)
    tessera_objects_put_in_reading_order (objects);
  return plan->edits->len == 0 || tessera_objects_correct (objects, counting, error);
}

/* An area that is wider than the selection may reach past the image, where that has no pixels. */
static void
read_selection (const TesseraSurface *surface,
                const TesseraRect    *rect,
                guint8               *pixels,
                gsize                 stride)
{
  const TesseraJob *job = surface->data;

  tessera_surface_read_within (job->source.selection, &job->selected, rect, pixels, stride);
}

static void
select_objects (const TesseraObjects *objects, const TesseraSurface *matches)
{
  const TesseraRect *area   = &objects->labels.area;
  TesseraSurface     mask   = tessera_labels_as_mask (&objects->labels, matches->format.depth);
  gsize              stride = area->width * tessera_format_bytes (mask.format);
  g_autofree guint8 *strip  = g_malloc (stride * STRIP_ROWS);

  for (gint y = 0; y < area->height; y += STRIP_ROWS)
    {
      TesseraRect rect = { area->x, area->y + y, area->width, MIN (STRIP_ROWS, area->height - y) };

      mask.read (&mask, &rect, strip, stride);
      matches->write (matches, &rect, strip, stride);
    }
}

/* After a correction, the objects' numbers are no longer those of their rows. */
static gboolean
write_labels (const TesseraObjects *objects, const TesseraCounting *counting, GError **error)
{
  TesseraJob            *job      = counting->job;
  guint32                n        = objects->labels.pieces;
  g_auto (TesseraLabels) numbered = tessera_labels_borrow_runs (&objects->labels);
  TesseraOutputFile     *file     = tessera_job_open_side_file (
              job, ((const TesseraObjectSettings *) job->settings)->labels_file, error);

  for (guint32 i = 1; i < numbered.end; i++)
    if (objects->labels.labels[i])
      numbered.labels[i]
          = (guint32) tessera_object_at (objects->rows, objects->labels.labels[i] - 1)->number;
  numbered.pieces = n ? (guint32) tessera_object_at (objects->rows, n - 1)->number : 0;
  return file
         && tessera_label_file_write (file, &numbered, &job->source.pixels->bounds,
                                      &counting->ruler.scale, error);
}

static Memory *
open_memory (TesseraMemo *memo)
{
  if (! memo->data)
    *memo = (TesseraMemo){ NULL, g_new0 (Memory, 1), free_memory };
  return memo->data;
}

gboolean
tessera_objects_run (TesseraJob *job, GError **error)
{
  const TesseraObjectSettings *settings = job->settings;
  g_auto (TesseraMemo)         own      = { 0 };
  Memory                      *memory = open_memory (job->preview.memo ? job->preview.memo : &own);
  TesseraCounting              counting = { job, &memory->found };
  g_auto (TesseraObjects)      objects  = { job->results.tables->pdata[TESSERA_TABLE_OBJECTS] };
  TesseraSource                source   = job->source;
  TesseraSurface               selection;

  if (job->selected.width > 0)
    {
      selection
          = (TesseraSurface){ source.area, source.selection->format, read_selection, NULL, job };
      source.selection = &selection;
    }
  if (! tessera_job_get_ruler (job, &settings->scale, &counting.ruler, error)
      || ! recall_or_segment (memory, job, &source, error)
      || ! (job->preview.memo ? recall_or_measure (memory, &objects, &counting, error)
                              : measure (&objects, &counting, error))
      || ! sort_out (&objects, &counting, error)
      || (*settings->labels_file && ! write_labels (&objects, &counting, error))
      || (job->result.pixels
          && ! tessera_objects_draw (&objects, job, &source, &settings->style, error)))
    return FALSE;
  if (job->matches)
    select_objects (&objects, job->matches);
  tessera_objects_report (&objects, &counting);
  return tessera_source_check (&source, 1, error);
}
