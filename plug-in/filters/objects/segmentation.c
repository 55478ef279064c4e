#include "filters/objects/segmentation.h"

#include <math.h>

#include "filters/objects/objects.h"
#include "job/areas.h"
#include "ops/label-map.h"
#include "ops/label-sets.h"
#include "ops/label-writer.h"
#include "ops/split.h"

/* Under a local threshold, as parts of the typical object's area: a piece that joins its neighbour,
 * and a speck.
 */
#define PART_THAT_JOINS 0.35
#define PART_OF_SPECK 0.05
/* Otsu's threshold separates even Gaussian noise by 2 / pi, which is 0.64. */
#define LEAST_SEPARATION 0.68

typedef struct
{
  TesseraSegmentation         *found;
  TesseraJob                  *job;
  const TesseraObjectSettings *settings;
  TesseraMatcher               within, matcher;
  TesseraRegionMask            regions_alone;
} Search;

static void
search_clear (Search *self)
{
  tessera_matcher_clear (&self->within);
  tessera_matcher_clear (&self->matcher);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

static gboolean
match (Search *self, TesseraSource source, GError **error)
{
  const TesseraMatch *own = &self->settings->match;

  if (! tessera_job_open_within (self->job, &source, own, &self->within, error))
    return FALSE;
  source = tessera_matcher_narrow (&self->within);
  if (! tessera_job_match (self->job, &self->matcher, &source, own, NULL, error))
    return FALSE;
  /* A level that was chosen is kept as a range, and must split the objects as it did before. */
  return own->match != MATCH_LEVEL_RANGE || ! self->settings->split
         || self->settings->split_brightness == 0
         || tessera_matcher_divide_at_range (&self->matcher, error);
}

static gboolean
chooses_filling (const Search *self)
{
  return tessera_match_chooses (&self->settings->match) && ! self->settings->fill_holes
         && ! self->settings->keep_holes;
}

static gboolean
fills_holes (const Search *self)
{
  return chooses_filling (self) ? self->matcher.choice.fills_holes && ! self->settings->match.invert
                                : self->settings->fill_holes;
}

static gdouble
typical_area (const Search *self)
{
  return G_PI * self->matcher.radius * self->matcher.radius;
}

static gboolean
find_pieces (Search *self, GError **error)
{
  const TesseraObjectSettings *settings  = self->settings;
  TesseraSource                matches   = tessera_matcher_narrow (&self->matcher);
  g_autoptr (TesseraPlane)     bits      = tessera_bits_read (&matches, 0.25, error);
  TesseraSides                 sides     = tessera_matcher_get_sides (&self->matcher);
  gboolean                     has_seams = ! isnan (sides.others);
  TesseraSplit                 split     = { settings->connectivity == TESSERA_CONNECTIVITY_EIGHT,
                                             settings->split_tolerance,
                                             settings->split_percent,
                         has_seams ? settings->split_brightness : 0,
                                             &self->matcher.measure,
                                             sides.others,
                                             sides.matches,
                                             PART_THAT_JOINS * typical_area (self) };

  if (! bits || (fills_holes (self) && ! tessera_bits_fill_holes (bits, error))
      || ! (settings->split
                ? tessera_bits_split_in_cells (bits, &self->matcher.source, &split,
                                               &self->found->pieces, error)
                : tessera_bits_join (bits, split.diagonal, &self->found->pieces, error)))
    return FALSE;
  tessera_labels_number (&self->found->pieces);
  return tessera_source_check (&matches, 0.1, error);
}

static gboolean
read_label_map (Search *self, GError **error)
{
  TesseraSource          source   = tessera_matcher_narrow (&self->matcher);
  g_auto (TesseraLabels) examined = { 0 };
  g_autofree guint32    *pieces   = NULL;
  guint                  apart    = 0;

  if (! tessera_runs_read (&source, 0.25, &examined, error))
    return FALSE;
  self->found->values = tessera_label_map_read (source.pixels, &source.encoding, &examined,
                                                TESSERA_MOST_OBJECTS, &self->found->pieces);
  if (self->found->values->len > TESSERA_MOST_OBJECTS)
    return tessera_fail (error, _ ("It has more than %d different values."), TESSERA_MOST_OBJECTS);
  pieces = tessera_labels_count_pieces (&self->found->pieces, TRUE);
  for (guint i = 1; i <= self->found->values->len; i++)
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
without_selection (Search *self)
{
  TesseraSource whole = self->job->source;

  whole.selection = NULL;
  return tessera_regions_narrow (&self->job->regions.all, &whole, &self->regions_alone);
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

static TesseraLabels
find_interior (const TesseraSurface *inside, const TesseraRect *area)
{
  TesseraLabelWriter  writer = tessera_label_writer_new (area);
  g_autofree guint32 *row    = g_new (guint32, area->width);
  g_autofree guint8  *above = NULL, *own = read_inside (inside, area, -1),
                    *below = read_inside (inside, area, 0);

  for (gint y = 0; y < area->height; y++)
    {
      g_free (above);
      above = own, own = below, below = read_inside (inside, area, y + 1);
      for (gint x = 1; x <= area->width; x++)
        row[x - 1] = own[x - 1] & own[x + 1] & above[x] & below[x];
      tessera_label_writer_begin_row (&writer);
      tessera_label_writer_add_pixels (&writer, row, 0, area->width);
    }
  return tessera_label_writer_finish (&writer, 1);
}

static gboolean
find_examined (Search *self, TesseraSource source, GError **error)
{
  TesseraMatch all = { .match = MATCH_ALL, .min_opacity = self->settings->match.min_opacity };
  g_auto (TesseraMatcher) opaque = { 0 };

  if (! source.selection && ! source.within.apply && source.pixels->format.channels % 2)
    {
      self->found->examined = tessera_labels_fill (&source.area);
      return TRUE;
    }
  if (! tessera_job_match (self->job, &opaque, &source, &all, NULL, error))
    return FALSE;
  source = tessera_matcher_narrow (&opaque);
  return tessera_runs_read (&source, 0.1, &self->found->examined, error);
}

static gboolean
look_at_surroundings (Search *self, GError **error)
{
  TesseraSource source
      = self->settings->match.match == MATCH_ALL ? without_selection (self) : self->matcher.source;

  if (source.selection)
    self->found->interior = find_interior (source.selection, &self->found->pieces.area);
  return ! tessera_objects_look_around_them (self->job) || find_examined (self, source, error);
}

static gint
suggest_min_size (const Search *self)
{
  if (self->found->values)
    return 0;
  if (! tessera_match_chooses (&self->settings->match))
    return TESSERA_USUAL_MIN_SIZE;
  return self->matcher.radius > 0
             ? (gint) fmax (PART_OF_SPECK * typical_area (self),
                            fmin (typical_area (self) / 4, TESSERA_USUAL_MIN_SIZE))
             : -1;
}

/* Otsu's threshold parts any picture, so an empty well would be full of objects. */
static gboolean
may_be_noise (const TesseraMatcher *matcher)
{
  return matcher->asked->match == MATCH_THRESHOLD
         && matcher->asked->threshold == TESSERA_THRESHOLD_OTSU
         && tessera_matcher_get_sides (matcher).separation < LEAST_SEPARATION;
}

static void
take_findings (Search *self)
{
  TesseraSegmentation *found  = self->found;
  TesseraJob          *job    = self->job;
  GString             *chosen = job->results.chosen;

  tessera_matcher_append_choices (&self->matcher, chosen);
  if (chooses_filling (self))
    g_string_append (chosen, fills_holes (self) ? " fill-holes=true" : " fill-holes=false");
  found->chosen       = g_strdup (chosen->str);
  found->may_be_apart = found->values != NULL;
  /* A basin may hang together only by a corner, whatever the connectivity. */
  found->diagonal = self->settings->connectivity == TESSERA_CONNECTIVITY_EIGHT
                    || self->settings->split || found->values;
  found->regions      = tessera_regions_copy (&job->regions.all);
  found->region       = job->results.region;
  found->is_in_dish   = job->regions.is_dish;
  found->min_size     = suggest_min_size (self);
  found->sizes        = self->matcher.choice.sizes;
  found->level        = self->matcher.level;
  found->from         = self->matcher.from;
  found->to           = self->matcher.to;
  found->may_be_noise = may_be_noise (&self->matcher);
  found->histogram    = tessera_histogram_steal (&self->matcher.histogram);
}

gboolean
tessera_segmentation_find (TesseraSegmentation *self,
                           TesseraJob          *job,
                           const TesseraSource *source,
                           GError             **error)
{
  g_auto (Search) search = { self, job, job->settings };

  if (! match (&search, *source, error)
      || ! (search.settings->match.match == MATCH_LABELS ? read_label_map : find_pieces) (&search,
                                                                                          error)
      || ! look_at_surroundings (&search, error))
    return FALSE;
  take_findings (&search);
  return TRUE;
}

void
tessera_segmentation_clear (TesseraSegmentation *self)
{
  tessera_labels_clear (&self->pieces);
  tessera_labels_clear (&self->interior);
  tessera_labels_clear (&self->examined);
  tessera_regions_clear (&self->regions);
  tessera_histogram_clear (&self->histogram);
  g_clear_pointer (&self->values, g_array_unref);
  g_free (self->chosen);
  *self = (TesseraSegmentation){ 0 };
}

gdouble
tessera_segmentation_get_value (const TesseraSegmentation *self, guint32 piece)
{
  return self->values && piece ? tessera_map_value_to_number (
             &g_array_index (self->values, TesseraMapValue, piece - 1))
                               : NAN;
}
