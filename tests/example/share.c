/* A filter for the tests that uses what a job offers beyond bright.c: a match
 * within another, files that it reads, a planned column, the whole layer, and notices.
 *
 * It paints the matches in the grey that is their share of the examined pixels,
 * so each pixel of its result depends on the whole picture.
 */
#include "job/provenance.h"

typedef struct
{
  TesseraCommon common;
  TesseraMatch  match;
  gchar        *within, *name_file, *origin;
  gboolean      whole;
} Settings;

typedef struct
{
  gint    count, total;
  gchar  *name;
  GArray *selected;
} Returns;

typedef struct
{
  const gchar *name;
  gdouble      count, total;
} Row;

/* clang-format off */
static const TesseraParam origin_params[] = {
  { "file", TESSERA_PARAM_INPUT_FILE, 0, "", "File", "A file that says where the picture is from" },
  { NULL },
};

static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  TESSERA_MATCH_PARAMS (offsetof (Settings, match), "channel"),
  { "within", TESSERA_PARAM_OPTIONS, offsetof (Settings, within), "",
    "Within", "A second match, whose pixels alone are examined", .schema = &tessera_match_schema },
  { "name-file", TESSERA_PARAM_INPUT_FILE, offsetof (Settings, name_file), "",
    "Name file", "A file that holds a name for the matches" },
  { "whole", TESSERA_PARAM_BOOLEAN, offsetof (Settings, whole), "false",
    "Whole layer", "Pay no heed to the selection",
    .when = "match!=hsv-range and merged=false or match=distance" },
  TESSERA_LEVEL_PARAMS (offsetof (Settings, match), TESSERA_FOR_LEVELS),
  { "origin", TESSERA_PARAM_OPTIONS, offsetof (Settings, origin), "", "Origin", "Options that name a file",
    .schema = &(const TesseraSchema){ origin_params, sizeof (gchar *) }, .advanced = TRUE },
  { NULL },
};

static const TesseraParam returns[] = {
  { "count", TESSERA_PARAM_INT, offsetof (Returns, count), .label = "Matches", .blurb = "Pixels that match" },
  { "total", TESSERA_PARAM_INT, offsetof (Returns, total), .blurb = "Pixels examined" },
  { "name", TESSERA_PARAM_STRING, offsetof (Returns, name), .blurb = "What the name file holds" },
  { "selected", TESSERA_PARAM_INTS, offsetof (Returns, selected), .blurb = "The selection's bounds" },
  { NULL },
};
/* clang-format on */

static const TesseraColumn columns[] = {
  { "total", TESSERA_COLUMN_COUNT, offsetof (Row, total) }, /* only with `within` */
  { "name", TESSERA_COLUMN_TEXT, offsetof (Row, name) },
  { "count", TESSERA_COLUMN_COUNT, offsetof (Row, count) },
  TESSERA_SETTING_COLUMN ("within"),
  TESSERA_SETTING_COLUMN ("whole"),
  TESSERA_PAGE_COLUMN,
  TESSERA_PROVENANCE_COLUMNS,
  { NULL },
};

static const TesseraTable tables[]        = { { NULL, columns + 1, sizeof (Row) }, { NULL } };
static const TesseraTable tables_within[] = { { NULL, columns, sizeof (Row) }, { NULL } };

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;

  if (settings->whole)
    {
      tessera_job_take_whole_layer (job);
      tessera_notices_add (&job->notices, DOUBT, "Any selection is passed over.");
    }
  if (*settings->within)
    job->plan.tables = tables_within;
  job->plan.transparent = job->plan.marks = TRUE;
  return tessera_job_plan_match (job, &settings->match, error)
         && tessera_job_plan_match (job, tessera_job_get_options (job, "within"), error);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const Settings         *settings = job->settings;
  Returns                *found    = job->results.returns;
  TesseraColor            gray     = { { 0, 0, 0, 1 } };
  g_auto (TesseraMatcher) within = { 0 }, counted = { 0 }, painted = { 0 };
  TesseraSource           source;

  if (! tessera_job_match (job, &within, &job->source, tessera_job_get_options (job, "within"),
                           NULL, error))
    return FALSE;
  source = tessera_matcher_narrow (&within);
  if (! tessera_job_match (job, &counted, &source, &settings->match, NULL, error)
      || ! tessera_matcher_run (&counted, &(TesseraSink){ 0 }, FALSE, 0.5, error)
      || (*settings->name_file
          && ! g_file_get_contents (settings->name_file, &found->name, NULL, error)))
    return FALSE;
  found->count = (gint) counted.count;
  found->total = (gint) counted.total;
  if (job->selected.width > 0)
    g_array_append_vals (found->selected, &job->selected, 4);
  tessera_job_add_row (job, 0, &(Row){ found->name, counted.count, counted.total });
  if (counted.count == 0)
    tessera_notices_add (&job->notices, DOUBT, "Nothing matches.");
  if (! job->result.pixels)
    return TRUE;

  for (gint c = 0; c < 3; c++)
    gray.rgba[c] = counted.count / MAX (counted.total, 1);
  return tessera_job_match (job, &painted, &source, &settings->match, &gray, error)
         && tessera_matcher_run (&painted, &job->result, FALSE, 1, error);
}

static const TesseraLive live = {
  .name       = "tessera:share",
  .type_name  = "TesseraShare",
  .title      = "Live Share",
  .blurb      = "Paint the matches in the gray that is their share",
  .categories = "color",
  .properties = TESSERA_LIST ("color", "match", "tolerance", "within", "whole"),
  .without    = TESSERA_LEVEL_MATCHES,
};

const TesseraFilter tessera_share = {
  .name    = "share",
  .label   = "Share of _Matches...",
  .title   = "Share of Matches",
  .blurb   = "Paint the matches in the gray that is their share",
  .schema  = { params, sizeof (Settings) },
  .plan    = plan,
  .run     = run,
  .returns = { returns, sizeof (Returns) },
  .tables  = tables,
  .live    = &live,
};
