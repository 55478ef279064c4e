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
/* Under a local threshold, as parts of the typical object's area: a piece that joins its neighbour,
 * and a speck.
 */
#define PART_THAT_JOINS 0.35
#define PART_OF_SPECK 0.05

typedef struct
{
  TesseraJob                  *job;
  const TesseraObjectSettings *settings;
  TesseraRows                 *rows;
  TesseraRuler                 ruler;
  TesseraMatcher               within, matcher;
  TesseraRegionMask            regions_alone;
  TesseraLabels                labels;
  TesseraScreening             screening;
  TesseraPart                  part;
} Count;

static void
count_clear (Count *self)
{
  tessera_matcher_clear (&self->within);
  tessera_matcher_clear (&self->matcher);
  tessera_labels_clear (&self->labels);
  tessera_labels_clear (&self->part.runs);
  tessera_screening_clear (&self->screening);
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
match (Count *self, TesseraSource source, GError **error)
{
  const TesseraMatch *own    = &self->settings->match,
                     *within = tessera_job_get_options (self->job, "within");

  if (! tessera_job_open_regions (self->job, &source, within ? NULL : own, error)
      || ! tessera_job_match (self->job, &self->within, &source, within, NULL, error))
    return FALSE;
  source = tessera_matcher_narrow (&self->within);
  return tessera_job_match (self->job, &self->matcher, &source, own, NULL, error);
}

static gboolean
chooses_filling (const Count *self)
{
  return tessera_match_chooses (&self->settings->match) && ! self->settings->fill_holes
         && ! self->settings->keep_holes;
}

static gboolean
fills_holes (const Count *self)
{
  return chooses_filling (self) ? self->matcher.choice.fills_holes && ! self->settings->match.invert
                                : self->settings->fill_holes;
}

static gdouble
typical_area (const Count *self)
{
  return G_PI * self->matcher.radius * self->matcher.radius;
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
                             sides.matches,
                             PART_THAT_JOINS * typical_area (self) };
  TesseraRuns  runs;

  if (! bits || (fills_holes (self) && ! tessera_bits_fill_holes (bits, error))
      || ! tessera_runs_list (&runs, bits, error))
    return FALSE;
  if (! settings->split)
    tessera_runs_join (&runs, split.diagonal);
  if (! (settings->split
             ? tessera_runs_split (&runs, &self->matcher.source, &split, &self->labels, error)
             : tessera_runs_fetch (&runs, &self->labels, error)))
    return FALSE;
  tessera_labels_number (&self->labels);
  return tessera_source_check (&matches, 0.1, error);
}

static TesseraScreening
plan_screening (Count *self)
{
  const TesseraObjectSettings *settings = self->settings;
  const TesseraRegions        *regions  = &self->job->regions.all;
  TesseraSource                whole    = self->job->source;
  /* A basin may hang together only by a corner, whatever the connectivity. */
  TesseraScreening screening
      = { settings->limits,
          &self->ruler,
          settings->connectivity == TESSERA_CONNECTIVITY_EIGHT || settings->split,
          regions,
          self->matcher.source.selection,
          self->job->regions.is_dish,
          self->matcher.choice.least_clear };

  /* The pieces of a selection are not cut by it. */
  whole.selection = NULL;
  if (settings->match.match == MATCH_ALL)
    screening.inside = tessera_regions_narrow (regions, &whole, &self->regions_alone).selection;
  if (settings->limits.min_size < 0 && ! tessera_match_chooses (&settings->match))
    screening.limits.min_size = TESSERA_USUAL_MIN_SIZE;
  else if (settings->limits.min_size < 0 && self->matcher.radius > 0)
    screening.limits.min_size
        = (gint) fmax (PART_OF_SPECK * typical_area (self),
                       fmin (typical_area (self) / 4, TESSERA_USUAL_MIN_SIZE));
  return screening;
}

static void
note_choices (const Count *self)
{
  GString *chosen = self->job->results.chosen;

  tessera_matcher_append_choices (&self->matcher, chosen);
  if (chooses_filling (self))
    g_string_append (chosen, fills_holes (self) ? " fill-holes=true" : " fill-holes=false");
  if (self->settings->limits.min_size < 0 && tessera_match_chooses (&self->settings->match))
    g_string_append_printf (chosen, " min-size=%d", self->screening.limits.min_size);
}

static gboolean
measure (Count *self, GError **error)
{
  const TesseraMatch *part = tessera_job_get_options (self->job, "part");
  gint                of   = self->settings->match.measure;
  TesseraObject      *objects;
  const gchar        *chosen;

  self->screening = plan_screening (self);
  if (! tessera_objects_apply_limits (&self->screening, &self->labels, self->rows->rows, error))
    return FALSE;
  note_choices (self);
  objects = (TesseraObject *) self->rows->rows->data;
  chosen  = g_string_chunk_insert (self->rows->texts, tessera_job_get_choices (self->job));
  for (guint32 i = 0; i < self->labels.pieces; i++)
    {
      objects[i].part_count = objects[i].part_percent = part ? 0 : NAN;
      objects[i].unit                                 = self->ruler.unit;
      objects[i].scale_from = tessera_scale_get_origin_name (&self->ruler.scale);
      objects[i].region     = g_string_chunk_insert_const (self->rows->texts, objects[i].region);
      objects[i].chosen     = chosen;
    }
  return tessera_objects_take_means (&self->job->source, &self->labels,
                                     tessera_measure_needs_colors (of) ? of : MEASURE_LUMA, objects,
                                     self->rows->texts, error)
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
  const TesseraMatch *own = &self->settings->match;

  if (self->labels.pieces > 0 && own->match == MATCH_THRESHOLD
      && own->threshold == TESSERA_THRESHOLD_OTSU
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
  g_autofree gchar     *area    = NULL;

  tessera_objects_sum_up (
      self->job, self->rows->rows, &self->screening,
      &(TesseraObjectSummary){ .level      = self->matcher.level,
                               .part_level = self->part.level,
                               .unit       = self->ruler.unit,
                               .scale_from = tessera_scale_get_origin_name (&self->ruler.scale),
                               .chosen     = tessera_job_get_choices (self->job) });
  found->objects = (gint) n;
  found->level   = isnan (self->matcher.level) ? 0 : self->matcher.level;
  found->unit    = g_strdup (self->ruler.unit);
  found->chosen  = g_strdup (tessera_job_get_choices (self->job));
  g_array_append_vals (found->rejected, self->screening.rejected, TESSERA_N_REASONS);
  for (guint32 i = 0; i < n; i++)
    {
      found->count += objects[i].count;
      g_array_append_val (found->sizes, objects[i].count);
      g_array_append_val (found->xs, objects[i].x);
      g_array_append_val (found->ys, objects[i].y);
      g_array_append_val (found->areas, objects[i].area);
    }

  found->area           = found->count * self->ruler.pixel_area;
  area                  = tessera_area_show (found->area, found->unit);
  results->least_size   = self->screening.limits.min_size;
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
      || ! match (&self, source, error) || ! find_pieces (&self, error) || ! measure (&self, error)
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
