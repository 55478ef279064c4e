#include "job/regions.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "job/job.h"
#include "match/field.h"
#include "ops/medians.h"
#include "ops/outlines.h"

#define DISH "dish"
#define GRID_OF_CIRCLES 1
#define FROM_PATHS 1
/* A line is a pixel wide for each this many of the picture's side, so that it shows on a screen. */
#define SIDE_A_LINE 900.0

const TesseraChoice tessera_grid_shapes[] = {
  { "rect", N_ ("Rectangle") },
  [GRID_OF_CIRCLES] = { "circle", N_ ("Circle (wells)") },
  { NULL },
};

const TesseraChoice tessera_region_sources[] = {
  { "none", N_ ("Nothing") },
  [FROM_PATHS] = { "paths", N_ ("Visible closed paths") },
  { NULL },
};

static gboolean
parse_grid (const gchar *text, TesseraGrid *grid)
{
  guint pair[2];

  if (! tessera_parse_pair (text, TESSERA_TIMES, pair) || MIN (pair[0], pair[1]) < 1
      || pair[1] > TESSERA_MOST_REGIONS / pair[0])
    return FALSE;
  grid->rows    = (gint) pair[0];
  grid->columns = (gint) pair[1];
  return TRUE;
}

gboolean
tessera_job_plan_regions (TesseraJob *job, const TesseraRegionSettings *settings, GError **error)
{
  TesseraRegionPlan *plan = &job->plan.regions;

  plan->finds_dish  = strcmp (settings->shape, DISH) == 0;
  plan->reads_paths = settings->from == FROM_PATHS;
  plan->grid
      = (TesseraGrid){ 0, 0, settings->grid_shape == GRID_OF_CIRCLES, settings->grid_fill / 100 };
  if (*settings->shape && ! plan->finds_dish
      && ! tessera_shape_parse (&plan->shape, settings->shape))
    return tessera_refuse (
        error,
        _ ("'%s' is not a region. Give dish, or rect: or ellipse: with the left, top, width and height in pixels, as in rect:10,20,300,200."),
        settings->shape);
  if (*settings->grid && ! parse_grid (settings->grid, &plan->grid))
    return tessera_refuse (
        error,
        _ ("'%s' is not a grid. Give its rows and columns, as in 8x12. A grid may have at most %d cells."),
        settings->grid, TESSERA_MOST_REGIONS);
  if ((*settings->grid != '\0') + (*settings->file != '\0') + plan->reads_paths > 1)
    return tessera_refuse (error, _ ("Give only one of grid, region-file and regions=paths."));
  if (plan->reads_paths && job->in_batch)
    return tessera_refuse (error,
                           _ ("A batch cannot take regions from paths. Give a region-file."));
  if (*settings->shape || *settings->grid || *settings->file || plan->reads_paths)
    job->plan.footprint.local = FALSE;
  job->plan.rereads |= plan->finds_dish;
  return TRUE;
}

static gboolean
has_regions (const TesseraJob *job)
{
  const TesseraRegionPlan *plan = &job->plan.regions;

  return plan->shape.kind || plan->finds_dish || plan->grid.rows || plan->reads_paths
         || plan->map.names;
}

static void
read_map (gint y, guint32 *numbers, gpointer data)
{
  const TesseraJob    *job  = data;
  const TesseraLabels *map  = &job->plan.regions.map.pixels;
  const TesseraRect   *area = &job->source.area;

  memset (numbers, 0, sizeof *numbers * area->width);
  for (guint32 i = map->firsts[y]; i < map->firsts[y + 1]; i++)
    for (gint x = MAX (map->runs[i].left, area->x);
         x < MIN (map->runs[i].right, area->x + area->width); x++)
      numbers[x - area->x] = map->labels[i];
}

/* The places at which the lines cross the middle of row y, from left to right. */
static GArray *
find_crossings (const TesseraPolylines *lines, gint y)
{
  GArray *crossings = g_array_new (FALSE, FALSE, sizeof (gdouble));

  for (guint i = 0; i < lines->lines->len; i++)
    {
      const TesseraPolyline *line   = tessera_polylines_get (lines, i);
      const TesseraPoint    *points = tessera_polylines_get_points (lines, i);

      for (const TesseraPoint *to = points, *from = points + line->length - 1;
           to < points + line->length; from = to++)
        if ((from->y <= y + 0.5) != (to->y <= y + 0.5))
          g_array_append_vals (
              crossings,
              &(gdouble){ from->x + (y + 0.5 - from->y) * (to->x - from->x) / (to->y - from->y) },
              1);
    }
  g_array_sort (crossings, tessera_compare_doubles);
  return crossings;
}

/* Where paths overlap, the first has the pixels. */
static void
read_paths (gint y, guint32 *numbers, gpointer data)
{
  const TesseraJob  *job  = data;
  const TesseraRect *area = &job->source.area;

  memset (numbers, 0, sizeof *numbers * area->width);
  for (guint number = job->outlines->len; number > 0; number--)
    {
      g_autoptr (GArray) crossings
          = find_crossings (&g_array_index (job->outlines, TesseraOutline, number - 1).lines, y);
      const gdouble *places = (const gdouble *) crossings->data;

      for (guint i = 0; i + 1 < crossings->len; i += 2)
        for (gint x = (gint) CLAMP (ceil (places[i] - 0.5) - area->x, 0, area->width);
             x < area->width && area->x + x + 0.5 < places[i + 1]; x++)
          numbers[x] = number;
    }
}

static gboolean
take_map (TesseraJob *job, const TesseraShape *shape, GError **error)
{
  const TesseraRegions *map  = &job->plan.regions.map;
  const TesseraRect    *size = &job->source.pixels->bounds;

  if (map->pixels.area.width != size->width || map->pixels.area.height != size->height)
    return tessera_fail (error, _ ("The region-file has %dx%d pixels, and the picture has %dx%d."),
                         map->pixels.area.width, map->pixels.area.height, size->width,
                         size->height);
  tessera_regions_from_rows (&job->regions.all, &job->source.area, shape,
                             g_ptr_array_ref (map->names), read_map, job);
  return TRUE;
}

static gboolean
take_paths (TesseraJob *job, const TesseraShape *shape, GError **error)
{
  GPtrArray *names;

  if (! job->outlines || job->outlines->len == 0)
    return tessera_fail (
        error,
        _ ("The image has no visible closed path. Show the paths that are regions, in the Paths dialog."));
  names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < job->outlines->len; i++)
    g_ptr_array_add (names, g_strdup (g_array_index (job->outlines, TesseraOutline, i).name));
  tessera_regions_from_rows (&job->regions.all, &job->source.area, shape, names, read_paths, job);
  return TRUE;
}

static gboolean
find_dish (const TesseraSource *source, TesseraShape *shape, GError **error)
{
  g_auto (TesseraOverview) overview = { 0 };
  g_auto (TesseraEdges)    edges    = { 0 };

  tessera_overview_take (&overview, source, 0);
  if (tessera_overview_is_telling (&overview))
    {
      edges  = tessera_edges_new (&overview);
      *shape = tessera_edges_find_dish (&edges);
    }
  return shape->kind
         || tessera_fail (
             error,
             _ ("No round dish was found in the picture. Give its place as ellipse:LEFT,TOP,WIDTH,HEIGHT."));
}

static gboolean
take_planned (TesseraJob *job, const TesseraSource *source, GError **error)
{
  const TesseraRegionPlan *plan = &job->plan.regions;
  const TesseraRect       *bounds
      = job->selected.width > 0 && ! job->plan.whole_layer ? &job->selected : &source->area;
  TesseraShape *shape = &job->results.region;

  *shape = plan->shape;
  if (plan->finds_dish && ! find_dish (source, shape, error))
    return FALSE;
  job->regions.is_dish = plan->finds_dish && ! plan->grid.rows;
  if (plan->map.names)
    return take_map (job, shape, error);
  if (plan->reads_paths)
    return take_paths (job, shape, error);
  if (! shape->kind)
    *shape
        = (TesseraShape){ TESSERA_SHAPE_RECT, bounds->x, bounds->y, bounds->width, bounds->height };
  tessera_regions_from_shape (&job->regions.all, &source->area, shape, &plan->grid,
                              plan->finds_dish ? DISH : tessera_shape_get_name (shape));
  return job->regions.all.pixels.end > 1
         || tessera_fail (
             error,
             _ ("The region, or the cells of its grid, hold none of the %dx%d pixels that are examined."),
             source->area.width, source->area.height);
}

/* It has no name, since the tables then have just the rows that they would have without it. */
static void
take_field (TesseraJob *job, const TesseraSource *source, const TesseraMatch *match)
{
  TesseraShape     *shape = &job->results.region;
  g_autofree gchar *text  = NULL;

  tessera_overview_take (&job->regions.overview, source, match->min_opacity);
  *shape = tessera_field_find (match, source, &job->regions.overview);
  if (! shape->kind)
    return;
  tessera_overview_clear (&job->regions.overview);
  tessera_regions_from_shape (&job->regions.all, &source->area, shape, &(TesseraGrid){ 0 }, "");
  job->regions.is_dish = shape->kind == TESSERA_SHAPE_ELLIPSE;
  text = shape->kind == TESSERA_SHAPE_RECT ? tessera_shape_to_text (shape) : g_strdup (DISH);
  g_string_append_printf (job->results.chosen, " region=%s", text);
  if (shape->kind == TESSERA_SHAPE_RECT)
    tessera_notices_add (
        &job->notices, REMARK,
        N_ ("Only the part inside a frame was examined. To examine the whole picture, say whether the objects are brighter or darker, with the option 'side'."));
  else
    tessera_notices_add (
        &job->notices, REMARK,
        N_ ("Only the inside of a round dish was examined. To examine the whole picture, say whether the objects are brighter or darker, with the option 'side'."));
}

gboolean
tessera_job_open_regions (TesseraJob         *job,
                          TesseraSource      *source,
                          const TesseraMatch *match,
                          GError            **error)
{
  TesseraJobRegions *self = &job->regions;
  gint               line
      = job->preview.shrink
            ? job->preview.shrink
            : (gint) fmax (round (sqrt (tessera_source_count_pixels (source)) / SIDE_A_LINE), 1);

  if (has_regions (job) && ! take_planned (job, source, error))
    return FALSE;
  if (! has_regions (job) && match && tessera_match_seeks_field (match) && ! source->selection)
    take_field (job, source, match);
  *source = tessera_regions_narrow (&self->all, source, &self->mask);
  return ! self->all.names || ! job->result.pixels
         || ! (job->plan.is_check_picture || job->preview.shrink)
         || tessera_region_marks_open (&self->marks, &self->all, source, &job->result, line, error);
}

void
tessera_job_close_regions (TesseraJob *job)
{
  TesseraJobRegions *self = &job->regions;

  if (self->marks.under)
    job->result.pixels = self->marks.under;
  tessera_region_marks_clear (&self->marks);
  tessera_regions_clear (&self->all);
  tessera_overview_clear (&self->overview);
  *self = (TesseraJobRegions){ 0 };
}
