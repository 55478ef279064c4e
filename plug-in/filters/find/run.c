/* From the example to the rows: the stages of a search, in their order. */
#include <math.h>

#include "filters/find/find.h"
#include "job/provenance.h"

/* Each thing is found by many windows around it, of which one is kept. */
#define CANDIDATES_A_HIT 300
#define FEWEST_CANDIDATES 200000
#define MOST_CANDIDATES 3000000
#define SCORE_BINS 70

enum
{
  TABLE_HITS,
  TABLE_SUMMARY
};

typedef struct
{
  gdouble      number, left, top, width, height, score, x, y, scale, angle;
  const gchar *region;
} Row;

typedef struct
{
  gdouble      found, best_score;
  const gchar *region;
} Summary;

static const TesseraColumn hit_columns[] = {
  TESSERA_PAGE_COLUMN,
  { "hit", TESSERA_COLUMN_COUNT, offsetof (Row, number), N_ ("No.") },
  { "left", TESSERA_COLUMN_COUNT, offsetof (Row, left) },
  { "top", TESSERA_COLUMN_COUNT, offsetof (Row, top) },
  { "width", TESSERA_COLUMN_COUNT, offsetof (Row, width) },
  { "height", TESSERA_COLUMN_COUNT, offsetof (Row, height) },
  { "score", TESSERA_COLUMN_NUMBER, offsetof (Row, score), N_ ("Score") },
  { "x", TESSERA_COLUMN_NUMBER, offsetof (Row, x), N_ ("X"), TESSERA_QUANTITY_PIXELS },
  { "y", TESSERA_COLUMN_NUMBER, offsetof (Row, y), N_ ("Y"), TESSERA_QUANTITY_PIXELS },
  { "scale", TESSERA_COLUMN_NUMBER, offsetof (Row, scale), N_ ("Relative size") },
  { "angle", TESSERA_COLUMN_COUNT, offsetof (Row, angle), N_ ("Angle"), TESSERA_QUANTITY_DEGREES },
  TESSERA_SELECTION_COLUMN,
  TESSERA_PROVENANCE_COLUMNS,
  TESSERA_REGION_COLUMN (offsetof (Row, region)),
  { NULL },
};

static const TesseraColumn summary_columns[] = {
  TESSERA_PAGE_COLUMN,
  { "found", TESSERA_COLUMN_COUNT, offsetof (Summary, found), N_ ("Found"),
    .counts_rows_of = "csv" },
  { "best_score", TESSERA_COLUMN_NUMBER, offsetof (Summary, best_score) },
  TESSERA_SELECTION_COLUMN,
  TESSERA_PROVENANCE_COLUMNS,
  TESSERA_REGION_COLUMN (offsetof (Summary, region)),
  { NULL },
};

const TesseraTable tessera_find_tables[] = {
  [TABLE_HITS]
  = { "csv", hit_columns, sizeof (Row), TESSERA_LIST ("hit", "region", "score", "scale", "angle"),
      .box = TESSERA_LIST ("left", "top", "width", "height") },
  [TABLE_SUMMARY] = { "summary-csv", summary_columns, sizeof (Summary),
                      TESSERA_LIST ("region", "found"), .is_shown_for_regions = TRUE },
  { NULL },
};

static gboolean
make_pattern (TesseraJob *job, TesseraPyramid *searched, TesseraPattern *pattern, GError **error)
{
  const TesseraFindPlan    *plan    = job->plan.data;
  const TesseraWindow      *window  = &plan->search.window;
  const TesseraSurface     *example = tessera_raster_get_surface (&plan->example);
  g_autoptr (TesseraBitmap) laid    = NULL;
  TesseraRect               box     = job->selected;

  if (plan->model)
    {
      tessera_pattern_from_model (pattern, window, (const gdouble *) plan->model->data);
      return TRUE;
    }
  if (example && tessera_example_is_cut_out (example))
    return (laid = tessera_example_lay_on_ground (example, job, error))
           && tessera_pattern_from_picture (pattern, window, &laid->surface, job->source.device,
                                            error);
  if (example)
    return tessera_pattern_from_picture (pattern, window, example, job->source.device, error);
  box.x -= job->source.area.x;
  box.y -= job->source.area.y;
  return tessera_pattern_from_example (pattern, window, searched, &box, error);
}

static gint
count_wanted (const TesseraFindSettings *settings)
{
  return settings->most > 0 ? settings->most : MOST_CANDIDATES;
}

/* The number of the region that holds its centre, or 0.  Without regions, that is 1. */
static guint32
find_region (const TesseraJob *job, const TesseraHit *hit)
{
  return job->regions.all.names ? tessera_labels_get (&job->regions.all.pixels,
                                                      (gint) floor (hit->x), (gint) floor (hit->y))
                                : 1;
}

static void
keep_those_in_regions (const TesseraJob *job, GArray *hits)
{
  TesseraHit *all  = (TesseraHit *) hits->data;
  guint       kept = 0;

  for (guint i = 0; i < hits->len; i++)
    if (find_region (job, &all[i]))
      all[kept++] = all[i];
  g_array_set_size (hits, kept);
}

/* It keeps one hit more than `most`, to know whether that limit was reached. */
static gboolean
search (TesseraJob *job, TesseraCandidates *found, GError **error)
{
  const TesseraFindSettings *settings = job->settings;
  const TesseraSearch       *planned  = &((const TesseraFindPlan *) job->plan.data)->search;
  TesseraPyramid          pyramid = { planned->for_model, settings->root || ! planned->for_model };
  g_auto (TesseraPattern) pattern = { 0 };
  /* The best hits may all lie outside the regions. */
  gint wanted = job->regions.all.names ? MOST_CANDIDATES : count_wanted (settings);

  found->most = MIN (FEWEST_CANDIDATES + CANDIDATES_A_HIT * wanted, MOST_CANDIDATES);
  if (! tessera_pyramid_hold (&pyramid, &job->source, 0.1, error)
      || ! make_pattern (job, &pyramid, &pattern, error)
      || ! tessera_search_run (planned, &job->source, &pyramid, &pattern,
                               job->result.pixels ? 0.9 : 1, found, error))
    return FALSE;
  tessera_hits_thin (found->hits, &job->source.area, settings->overlap, wanted + 1);
  keep_those_in_regions (job, found->hits);
  return TRUE;
}

static void
free_candidates (gpointer candidates)
{
  g_array_unref (((TesseraCandidates *) candidates)->hits);
  g_free (candidates);
}

/* Hits are chosen from the best down, so those above any score are the same whatever the least
 * one was.  A preview therefore searches once, and its slider only moves the end of the list.
 */
static const TesseraCandidates *
recall_or_search (TesseraJob *job, TesseraMemo *memo, GError **error)
{
  TesseraScoreRange           scores = tessera_find_get_scores (job->settings);
  g_autoptr (TesseraSettings) asked = tessera_settings_reduce (job->settings, TESSERA_RECORD_IMAGE);
  gdouble            least = job->preview.memo ? fmin (scores.least, scores.lowest) : scores.least;
  g_autofree gchar  *key   = NULL;
  TesseraCandidates *found;

  ((TesseraFindSettings *) asked)->min_score = least;
  key                                        = tessera_settings_to_options (asked);
  /* A path may have been moved since. */
  if (g_strcmp0 (key, memo->key) == 0 && ! job->plan.regions.reads_paths)
    return memo->data;

  found  = g_new (TesseraCandidates, 1);
  *found = (TesseraCandidates){ g_array_new (FALSE, FALSE, sizeof (TesseraHit)), (gfloat) least };
  tessera_memo_clear (memo);
  *memo = (TesseraMemo){ NULL, found, free_candidates };
  if (! search (job, found, error))
    return NULL;
  memo->key = g_steal_pointer (&key);
  return found;
}

static GArray *
take_best (TesseraJob *job, const TesseraCandidates *found)
{
  const TesseraFindSettings *settings = job->settings;
  gfloat                     least    = (gfloat) tessera_find_get_scores (settings).least;
  GArray                    *hits     = g_array_new (FALSE, FALSE, sizeof (TesseraHit));
  guint                      n        = 0;

  while (n < found->hits->len && g_array_index (found->hits, TesseraHit, n).score >= least)
    n++;
  if (n > (guint) count_wanted (settings))
    tessera_notices_add (
        &job->notices, DOUBT,
        N_ ("There are more hits than these %d. To get them all, set 'most' to 0."),
        settings->most);
  else if (found->least > least)
    tessera_notices_add (
        &job->notices, DOUBT,
        N_ ("Too many places reach the minimum score, so hits below %.3f are left out."),
        found->least);
  return g_array_append_vals (hits, found->hits->data, MIN (n, (guint) count_wanted (settings)));
}

static void
count_scores (TesseraJob *job, const GArray *hits)
{
  TesseraScoreRange scores    = tessera_find_get_scores (job->settings);
  TesseraHistogram *histogram = &job->results.histogram;

  *histogram = (TesseraHistogram){ g_new0 (guint64, SCORE_BINS), SCORE_BINS, scores.lowest,
                                   (scores.highest - scores.lowest) / SCORE_BINS };
  for (guint i = 0; i < hits->len; i++)
    histogram->counts[(gint) CLAMP ((g_array_index (hits, TesseraHit, i).score - histogram->origin)
                                        / histogram->step,
                                    0, SCORE_BINS - 1)]++;
  job->results.from = scores.least;
  job->results.to   = INFINITY;
}

/* A float's seventh digit means nothing, and would fill a table with noise. */
static gdouble
rounded (gdouble number, gdouble parts)
{
  return round (number * parts) / parts;
}

static void
report (TesseraJob *job, const GArray *hits)
{
  TesseraFindReturns   *returns   = job->results.returns;
  const TesseraRegions *regions   = &job->regions.all;
  g_autofree Summary   *summaries = g_new0 (Summary, tessera_regions_count_rows (regions));

  for (guint i = 0; i < tessera_regions_count_rows (regions); i++)
    summaries[i] = (Summary){ 0, NAN, tessera_regions_get_name (regions, i) };
  for (guint i = 0; i < hits->len; i++)
    {
      const TesseraHit *hit    = &g_array_index (hits, TesseraHit, i);
      TesseraRect       bounds = tessera_hit_get_bounds (hit),
                  box          = tessera_rect_intersect (&bounds, &job->source.area);
      Summary *summary         = &summaries[find_region (job, hit) - 1];
      Row      row             = { i + 1,
                                   box.x,
                                   box.y,
                                   box.width,
                                   box.height,
                                   rounded (hit->score, 1e6),
                                   rounded (hit->x, 100),
                                   rounded (hit->y, 100),
                                   rounded (hit->scale, 1e4),
                                   hit->angle,
                                   summary->region };

      summary->found++;
      summary->best_score = fmax (summary->best_score, row.score);
      tessera_job_add_row (job, TABLE_HITS, &row);
      g_array_append_val (returns->xs, row.x);
      g_array_append_val (returns->ys, row.y);
      g_array_append_val (returns->scores, row.score);
    }
  returns->found     = (gint) hits->len;
  job->results.title = tessera_filter_summarize (job->filter, returns);
  for (guint i = 0; i < tessera_regions_count_rows (regions); i++)
    tessera_job_add_row (job, TABLE_SUMMARY, &summaries[i]);
}

gboolean
tessera_find_run (TesseraJob *job, GError **error)
{
  const TesseraFindSettings *settings = job->settings;
  g_auto (TesseraMemo)       own      = { 0 };
  TesseraSource              source   = job->source;
  const TesseraCandidates   *found
      = tessera_job_open_regions (job, &source, NULL, error)
            ? recall_or_search (job, job->preview.memo ? job->preview.memo : &own, error)
            : NULL;
  g_autoptr (GArray) hits = found ? take_best (job, found) : NULL;

  if (! found
      || (job->result.pixels && ! tessera_boxes_draw (job, hits, &settings->highlight, error))
      || (job->matches && ! tessera_boxes_select (job, hits, error)))
    return FALSE;
  count_scores (job, found->hits);
  report (job, hits);
  return tessera_source_check (&job->source, 1, error);
}
