/* From the match to the rows: the stages of counting objects, in their order. */
#include <math.h>
#include <string.h>

#include "files/npy.h"
#include "filters/objects/objects.h"
#include "filters/objects/stages.h"
#include "ops/histogram.h"
#include "ops/split.h"

/* GIMP takes whole tiles best, which are this high. */
#define STRIP_ROWS 128
/* Otsu's threshold separates even Gaussian noise by 2 / pi, which is 0.64. */
#define LEAST_SEPARATION 0.68

typedef struct
{
  TesseraJob                  *job;
  const TesseraObjectSettings *settings;
  TesseraRows                 *rows;
  TesseraRuler                 ruler;
  TesseraMatcher               matcher;
  TesseraLabels                labels;
  TesseraScreening             screening;
  TesseraPart                  part;

} Count;

static void
count_clear (Count *self)
{
  tessera_matcher_clear (&self->matcher);
  tessera_labels_clear (&self->labels);
  tessera_labels_clear (&self->part.runs);
  tessera_histogram_clear (&self->screening.sizes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Count, count_clear)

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

static gboolean
find_pieces (Count *self, GError **error)
{
  const TesseraObjectSettings *settings = self->settings;
  TesseraSource                matches  = tessera_matcher_narrow (&self->matcher);
  g_autoptr (TesseraPlane)     bits     = tessera_bits_read (&matches, 0.25, error);
  TesseraSides                 sides    = tessera_matcher_get_sides (&self->matcher);
  gboolean     has_seams = settings->match.match == MATCH_THRESHOLD && ! isnan (sides.others);
  TesseraSplit split     = { settings->connectivity == TESSERA_CONNECTIVITY_EIGHT,
                             settings->split_tolerance,
                             settings->split_percent,
                         has_seams ? settings->split_brightness : 0,
                             &self->matcher.measure,
                             sides.others,
                             sides.matches };
  TesseraRuns  runs;

  if (! bits || (settings->fill_holes && ! tessera_bits_fill_holes (bits, error))
      || ! tessera_runs_list (&runs, bits, error))
    return FALSE;
  if (! settings->split)
    tessera_runs_join (&runs, split.diagonal);
  if (! (settings->split
             ? tessera_runs_split (&runs, &self->matcher.source, &split, &self->labels, error)
             : tessera_runs_fetch (&runs, &self->labels, error)))
    return FALSE;
  tessera_labels_number (&self->labels);
  /* A basin may hang together only by a corner, whatever the connectivity. */
  self->screening
      = (TesseraScreening){ &settings->limits, &self->ruler, split.diagonal || settings->split };
  return tessera_source_check (&matches, 0.1, error);
}

static gboolean
measure (Count *self, GError **error)
{
  const TesseraMatch *part = tessera_job_get_options (self->job, "part");
  TesseraObject      *objects;

  if (! tessera_objects_apply_limits (&self->screening, &self->labels, self->rows->rows, error))
    return FALSE;
  objects = (TesseraObject *) self->rows->rows->data;
  for (guint32 i = 0; i < self->labels.pieces; i++)
    {
      objects[i].part_count = objects[i].part_percent = part ? 0 : NAN;
      objects[i].unit                                 = self->ruler.unit;
      objects[i].scale_from = tessera_scale_get_origin_name (&self->ruler.scale);
    }
  return tessera_objects_take_means (&self->job->source, &self->labels,
                                     self->settings->match.measure, objects, self->rows->texts,
                                     error)
         && (! part || self->labels.pieces == 0
             || tessera_objects_find_part (self->job, &self->labels, part, objects, &self->part,
                                           error));
}

static void
select_objects (const Count *self)
{
  const TesseraSurface *matches = self->job->matches;
  const TesseraRect    *area    = &self->labels.area;
  TesseraSurface        mask    = tessera_labels_as_mask (&self->labels, matches->format.depth);
  gsize                 stride  = area->width * tessera_format_bytes (mask.format);
  g_autofree guint8    *strip   = g_malloc (stride * STRIP_ROWS);

  for (gint y = 0; y < area->height; y += STRIP_ROWS)
    {
      TesseraRect rect = { area->x, area->y + y, area->width, MIN (STRIP_ROWS, area->height - y) };

      mask.read (&mask, &rect, strip, stride);
      matches->write (matches, &rect, strip, stride);
    }
}

static gboolean
write_labels (const TesseraLabels *self, TesseraJob *job, const gchar *path, GError **error)
{
  const TesseraRect  *bounds = &job->source.pixels->bounds;
  TesseraOutputFile  *file   = tessera_job_open_side_file (job, path, error);
  g_autofree guint32 *row    = g_new (guint32, bounds->width);
  guint32             i      = 1;

  if (! file
      || ! tessera_npy_write_header (file, "<i4", (gint64[]){ bounds->height, bounds->width, -1 },
                                     error))
    return FALSE;
  for (gint y = 0; y < bounds->height; y++)
    {
      memset (row, 0, sizeof *row * bounds->width);
      for (; i < self->end && self->area.y + self->runs[i].y == y; i++)
        for (gint x = self->runs[i].left; x < self->runs[i].right; x++)
          row[self->area.x + x] = GUINT32_TO_LE (self->labels[i]);
      if (! tessera_output_file_write (file, row, sizeof *row * bounds->width, error))
        return FALSE;
    }
  return TRUE;
}

/* Otsu's threshold parts any picture, so an empty well would be full of objects. */
static void
doubt_threshold (const Count *self)
{
  const TesseraMatch *match = &self->settings->match;

  if (self->labels.pieces > 0 && match->match == MATCH_THRESHOLD
      && match->threshold == TESSERA_THRESHOLD_OTSU
      && tessera_matcher_get_sides (&self->matcher).separation < LEAST_SEPARATION)
    tessera_notices_add (
        &self->job->notices, DOUBT,
        N_ ("The levels do not fall into two groups, so these objects may be noise. Check the outlines, or use threshold=auto."));
}

static void
remark_on_rejected (const Count *self)
{
  static const gchar *const remarks[] = {
    [TESSERA_TOO_SMALL] = N_ ("Left out as too small: %d."),
    [TESSERA_TOO_LARGE] = N_ ("Left out as too large: %d."),
    [TESSERA_ON_EDGE]   = N_ ("Left out as on the edge: %d."),
    [TESSERA_NOT_ROUND] = N_ ("Left out as not round: %d."),
  };

  for (gint reason = 0; reason < TESSERA_N_REASONS; reason++)
    {
      gint n = self->screening.rejected[reason]
               - (reason == TESSERA_TOO_SMALL ? self->screening.specks : 0);

      if (n > 0)
        tessera_notices_add (&self->job->notices, REMARK, remarks[reason], n);
    }
}

static void
report (Count *self)
{
  TesseraResults       *results = &self->job->results;
  TesseraObjectReturns *found   = results->returns;
  const TesseraObject  *objects = (const TesseraObject *) self->rows->rows->data;
  guint32               n       = self->labels.pieces;
  TesseraObjectSummary  summary = tessera_objects_sum_up (objects, n, &self->ruler);
  g_autofree gchar     *area    = tessera_area_show (summary.total_area, self->ruler.unit);

  summary.level      = self->matcher.level;
  summary.part_level = self->part.level;
  summary.unit       = self->ruler.unit;
  summary.scale_from = tessera_scale_get_origin_name (&self->ruler.scale);
  for (gint reason = 0; reason < TESSERA_N_REASONS; reason++)
    summary.rejected += self->screening.rejected[reason];
  tessera_job_add_row (self->job, TESSERA_TABLE_SUMMARY, &summary);

  found->objects = (gint) n;
  found->count   = summary.count;
  found->area    = summary.total_area;
  found->level   = isnan (summary.level) ? 0 : summary.level;
  found->unit    = g_strdup (self->ruler.unit);
  g_array_append_vals (found->rejected, self->screening.rejected, TESSERA_N_REASONS);
  for (guint32 i = 0; i < n; i++)
    {
      g_array_append_val (found->sizes, objects[i].count);
      g_array_append_val (found->xs, objects[i].x);
      g_array_append_val (found->ys, objects[i].y);
      g_array_append_val (found->areas, objects[i].area);
    }

  results->title        = g_strdup_printf (_ ("Objects: %u, with %s"), n, area);
  results->sizes        = self->screening.sizes;
  self->screening.sizes = (TesseraHistogram){ 0 };
  results->labels       = tessera_labels_share (&self->labels);
  tessera_job_show_levels (self->job, &self->matcher);
}

gboolean
tessera_objects_run (TesseraJob *job, GError **error)
{
  const TesseraObjectSettings *settings = job->settings;
  g_auto (Count)               self
      = { job, settings, job->results.tables->pdata[TESSERA_TABLE_OBJECTS], .part.level = NAN };
  TesseraSource  source = job->source;
  TesseraSurface selection;

  if (job->selected.width > 0)
    {
      selection
          = (TesseraSurface){ source.area, source.selection->format, read_selection, NULL, job };
      source.selection = &selection;
    }
  if (! tessera_job_get_ruler (job, &settings->scale, &self.ruler, error)
      || ! tessera_job_match (job, &self.matcher, &source, &settings->match, NULL, error)
      || ! find_pieces (&self, error) || ! measure (&self, error)
      || (*settings->labels_file
          && ! write_labels (&self.labels, job, settings->labels_file, error))
      || (job->result.pixels
          && ! tessera_objects_draw (job, &source, &settings->style, &self.labels,
                                     (const TesseraObject *) self.rows->rows->data, &self.part.runs,
                                     error)))
    return FALSE;
  if (job->matches)
    select_objects (&self);
  doubt_threshold (&self);
  remark_on_rejected (&self);
  report (&self);
  return tessera_source_check (&source, 1, error);
}
