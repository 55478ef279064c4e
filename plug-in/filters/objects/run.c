/* From the match to the rows: the stages of counting objects, in their order. */
#include <math.h>

#include "files/label-file.h"
#include "filters/objects/objects.h"
#include "ops/label-map.h"
#include "ops/label-sets.h"
#include "ops/split.h"

/* GIMP takes whole tiles best, which are this high. */
#define STRIP_ROWS 128
/* Under a local threshold, as parts of the typical object's area: a piece that joins its neighbour,
 * and a speck.
 */
#define PART_THAT_JOINS 0.35
#define PART_OF_SPECK 0.05

typedef struct
{
  TesseraJob                  *job;
  const TesseraObjectSettings *settings;
  TesseraObjects               objects;
  TesseraRuler                 ruler;
  TesseraMatcher               within, matcher;
  TesseraRegionMask            regions_alone;
  GArray                      *values; /* of the labels, if the source is a label map */
  TesseraScreening             screening;
} Count;

static void
count_clear (Count *self)
{
  tessera_matcher_clear (&self->within);
  tessera_matcher_clear (&self->matcher);
  tessera_labels_clear (&self->objects.labels);
  tessera_labels_clear (&self->objects.grown);
  tessera_labels_clear (&self->objects.part);
  g_clear_pointer (&self->values, g_array_unref);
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
  if (! (settings->split ? tessera_runs_split (&runs, &self->matcher.source, &split,
                                               &self->objects.labels, error)
                         : tessera_runs_fetch (&runs, &self->objects.labels, error)))
    return FALSE;
  tessera_labels_number (&self->objects.labels);
  return tessera_source_check (&matches, 0.1, error);
}

static gboolean
read_label_map (Count *self, GError **error)
{
  TesseraSource          source   = tessera_matcher_narrow (&self->matcher);
  g_auto (TesseraLabels) examined = { 0 };
  g_autofree guint32    *pieces   = NULL;
  guint                  apart    = 0;

  if (! tessera_runs_read (&source, 0.25, &examined, error))
    return FALSE;
  self->values = tessera_label_map_read (source.pixels, &source.encoding, &examined,
                                         TESSERA_MOST_OBJECTS, &self->objects.labels);
  if (self->values->len > TESSERA_MOST_OBJECTS)
    return tessera_fail (error, _ ("It has more than %d different values."), TESSERA_MOST_OBJECTS);
  pieces = tessera_labels_count_pieces (&self->objects.labels, TRUE);
  for (guint i = 1; i <= self->values->len; i++)
    apart += pieces[i] > 1;
  if (apart > 0)
    tessera_notices_add (
        &self->job->notices, DOUBT,
        N_ ("Labels that lie in separate pieces: %u. Each is measured as one object. For a mask with one value for all objects, match by a threshold."),
        apart);
  return tessera_source_check (&source, 0.2, error);
}

/* The source with only its regions examined.  The pieces of a selection are not cut by it. */
static TesseraSource
without_selection (Count *self)
{
  TesseraSource whole = self->job->source;

  whole.selection = NULL;
  return tessera_regions_narrow (&self->job->regions.all, &whole, &self->regions_alone);
}

static gboolean
looks_around (const Count *self)
{
  return self->settings->grow > 0
         || ((const TesseraObjectPlan *) self->job->plan.data)->intensities->len > 0;
}

static gboolean
look_around (Count *self, GError **error)
{
  TesseraSource source
      = self->settings->match.match == MATCH_ALL ? without_selection (self) : self->matcher.source;
  TesseraMatch all = { .match = MATCH_ALL, .min_opacity = self->settings->match.min_opacity };
  g_auto (TesseraMatcher) opaque   = { 0 };
  g_auto (TesseraLabels)  examined = { 0 };

  if (! source.selection && ! source.within.apply && source.pixels->format.channels % 2)
    examined = tessera_labels_fill (&source.area);
  else
    {
      if (! tessera_job_match (self->job, &opaque, &source, &all, NULL, error))
        return FALSE;
      source = tessera_matcher_narrow (&opaque);
      if (! tessera_runs_read (&source, 0.1, &examined, error))
        return FALSE;
    }
  return tessera_objects_look_around (&self->objects, self->job, &self->screening, &examined,
                                      self->settings->grow, error);
}

static TesseraScreening
plan_screening (Count *self)
{
  const TesseraObjectSettings *settings = self->settings;
  const TesseraRegions        *regions  = &self->job->regions.all;
  /* A basin may hang together only by a corner, whatever the connectivity. */
  TesseraScreening screening
      = { settings->limits,
          &self->ruler,
          settings->connectivity == TESSERA_CONNECTIVITY_EIGHT || settings->split || self->values,
          regions,
          self->matcher.source.selection,
          self->job->regions.is_dish,
          self->matcher.choice.least_clear,
          self->values,
          settings->skeleton,
          looks_around (self) };

  if (settings->match.match == MATCH_ALL)
    screening.inside = without_selection (self).selection;
  if (settings->limits.min_size < 0 && self->values)
    screening.limits.min_size = 0;
  else if (settings->limits.min_size < 0 && ! tessera_match_chooses (&settings->match))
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

static void
complete_rows (const Count *self)
{
  TesseraRows *rows   = self->objects.rows;
  const gchar *chosen = g_string_chunk_insert (rows->texts, tessera_job_get_choices (self->job));

  for (guint32 i = 0; i < self->objects.labels.pieces; i++)
    {
      TesseraObject *object = tessera_object_at (rows, i);

      object->mean = object->part_count = object->part_percent = object->part_objects = NAN;
      object->color = object->positive = "";
      object->unit                     = self->ruler.unit;
      object->scale_from               = tessera_scale_get_origin_name (&self->ruler.scale);
      object->region                   = g_string_chunk_insert_const (rows->texts, object->region);
      object->chosen                   = chosen;
    }
}

static gboolean
measure (Count *self, GError **error)
{
  const TesseraObjectPlan *plan    = self->job->plan.data;
  TesseraObjects          *objects = &self->objects;
  gint                     of      = self->settings->match.measure;

  self->screening = plan_screening (self);
  if (! tessera_objects_apply_limits (objects, &self->screening, error))
    return FALSE;
  note_choices (self);
  complete_rows (self);
  /* The values of a label map are names, and have no mean. */
  if ((! self->values
       && ! tessera_objects_take_means (objects, &self->job->source,
                                        tessera_measure_needs_colors (of) ? of : MEASURE_LUMA,
                                        error))
      || (looks_around (self) && ! look_around (self, error))
      || (plan->has_part
          && ! tessera_objects_find_part (
              objects, self->job, self->settings->connectivity == TESSERA_CONNECTIVITY_EIGHT,
              error)))
    return FALSE;
  tessera_objects_apply_tests (objects, plan, &self->screening);
  if (self->settings->order == TESSERA_ORDER_READING)
    tessera_objects_put_in_reading_order (objects);
  return TRUE;
}

static void
select_objects (const Count *self)
{
  const TesseraSurface *matches = self->job->matches;
  const TesseraRect    *area    = &self->objects.labels.area;
  TesseraSurface     mask   = tessera_labels_as_mask (&self->objects.labels, matches->format.depth);
  gsize              stride = area->width * tessera_format_bytes (mask.format);
  g_autofree guint8 *strip  = g_malloc (stride * STRIP_ROWS);

  for (gint y = 0; y < area->height; y += STRIP_ROWS)
    {
      TesseraRect rect = { area->x, area->y + y, area->width, MIN (STRIP_ROWS, area->height - y) };

      mask.read (&mask, &rect, strip, stride);
      matches->write (matches, &rect, strip, stride);
    }
}

static gboolean
write_labels (const Count *self, GError **error)
{
  TesseraOutputFile *file
      = tessera_job_open_side_file (self->job, self->settings->labels_file, error);

  return file
         && tessera_label_file_write (file, &self->objects.labels,
                                      &self->job->source.pixels->bounds, &self->ruler.scale, error);
}

gboolean
tessera_objects_run (TesseraJob *job, GError **error)
{
  const TesseraObjectSettings *settings = job->settings;
  g_auto (Count)               self
      = { job, settings, { job->results.tables->pdata[TESSERA_TABLE_OBJECTS], .part_level = NAN } };
  TesseraSource  source = job->source;
  TesseraSurface selection;

  if (job->selected.width > 0)
    {
      selection
          = (TesseraSurface){ source.area, source.selection->format, read_selection, NULL, job };
      source.selection = &selection;
    }
  if (! tessera_job_get_ruler (job, &settings->scale, &self.ruler, error)
      || ! match (&self, source, error)
      || ! (settings->match.match == MATCH_LABELS ? read_label_map : find_pieces) (&self, error)
      || ! measure (&self, error) || (*settings->labels_file && ! write_labels (&self, error))
      || (job->result.pixels
          && ! tessera_objects_draw (&self.objects, job, &source, &settings->style, error)))
    return FALSE;
  if (job->matches)
    select_objects (&self);
  tessera_objects_report (&self.objects, job, &self.screening, &self.matcher);
  return tessera_source_check (&source, 1, error);
}
