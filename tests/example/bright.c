/* A whole filter, as docs/architecture.md describes it: it counts the bright
 * pixels in each row of a picture.  Only the tests have it.
 */
#include "tests/example/bright.cl"
#include "job/provenance.h"

typedef struct
{
  TesseraCommon common;
  gdouble       level;
  gchar        *csv, *summary_csv, *profile_file;
} Settings;

typedef struct
{
  gdouble pixels;
  GArray *counts;
} Returns;

typedef struct
{
  gdouble y, count;
} Row;

typedef struct
{
  gdouble rows, pixels;
} Summary;

enum
{
  TABLE_ROWS,
  TABLE_SUMMARY
};

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "level", TESSERA_PARAM_DOUBLE, offsetof (Settings, level), "128",
    "_Level", "The least luma that is bright, where white is 255", 0, 255, .slider = 255 },
  { "csv", TESSERA_PARAM_TABLE_FILE, offsetof (Settings, csv), "",
    "CSV file", "A file that gets a line for each row with bright pixels" },
  { "summary-csv", TESSERA_PARAM_TABLE_FILE, offsetof (Settings, summary_csv), "",
    "Summary file", "A file that gets a line for each picture" },
  { "profile-file", TESSERA_PARAM_SIDE_FILE, offsetof (Settings, profile_file), "",
    "Profile file", "A file for the counts of all rows", .endings = TESSERA_LIST (".txt") },
  { NULL },
};

static const TesseraParam returns[] = {
  { "pixels", TESSERA_PARAM_DOUBLE, offsetof (Returns, pixels),
    .label = "Bright pixels", .blurb = "The bright pixels in all" },
  { "counts", TESSERA_PARAM_INTS, offsetof (Returns, counts), .blurb = "Those of each row" },
  { NULL },
};
/* clang-format on */

static const TesseraColumn row_columns[] = {
  { "y", TESSERA_COLUMN_COUNT, offsetof (Row, y), "Row" },
  { "count", TESSERA_COLUMN_COUNT, offsetof (Row, count), "Pixels" },
  TESSERA_SETTING_COLUMN ("level"),
  TESSERA_PAGE_COLUMN,
  TESSERA_PROVENANCE_COLUMNS,
  { NULL },
};

static const TesseraColumn summary_columns[] = {
  { "rows", TESSERA_COLUMN_COUNT, offsetof (Summary, rows), .counts_rows_of = "csv" },
  { "pixels", TESSERA_COLUMN_COUNT, offsetof (Summary, pixels) },
  TESSERA_SETTING_COLUMN ("level"),
  TESSERA_PAGE_COLUMN,
  TESSERA_PROVENANCE_COLUMNS,
  { NULL },
};

static const TesseraTable tables[] = {
  [TABLE_ROWS] = { "csv", row_columns, sizeof (Row), TESSERA_LIST ("y", "count"), .bar = "count" },
  [TABLE_SUMMARY] = { "summary-csv", summary_columns, sizeof (Summary) },
  { NULL },
};

static gboolean
plan (TesseraJob *job, GError **error)
{
  job->plan.footprint   = (TesseraFootprint){ .local = TRUE, .cell = 1 };
  job->plan.transparent = job->plan.marks = TRUE;
  return TRUE;
}

static void
report (TesseraJob *job, const guint32 *counts)
{
  Returns *found   = job->results.returns;
  Summary  summary = { 0 };

  for (gint y = 0; y < job->source.area.height; y++)
    if (counts[y] > 0)
      {
        tessera_job_add_row (job, TABLE_ROWS, &(Row){ job->source.area.y + y, counts[y] });
        summary.rows++;
        summary.pixels += counts[y];
      }
  tessera_job_add_row (job, TABLE_SUMMARY, &summary);
  found->pixels = summary.pixels;
  g_array_append_vals (found->counts, counts, job->source.area.height);
}

static gboolean
write_profile (TesseraJob *job, const gchar *path, const guint32 *counts, GError **error)
{
  TesseraOutputFile  *file = tessera_job_open_side_file (job, path, error);
  g_autoptr (GString) text = g_string_new (NULL);

  for (gint y = 0; y < job->source.area.height; y++)
    g_string_append_printf (text, "%u\n", counts[y]);
  return file && tessera_output_file_write (file, text->str, text->len, error);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  TesseraBuffer  *buffer   = tessera_buffer_new_from (job->source.device, NULL,
                                                      sizeof (guint32) * job->source.area.height);
  BrightArgs      args
      = { tessera_to_sample (settings->level / 255, tessera_source_depth (&job->source)),
          job->source.area.y };
  TesseraPass    pass = { &tessera_kernel_bright_count, &args, { [BUFFER_A] = buffer } };
  const guint32 *counts;

  tessera_job_color_to_samples (job, &(TesseraColor){ { 1, 0, 0, 1 } }, args.ink);
  if (! tessera_source_draw (&job->source, &job->result, &pass, 1, error))
    return FALSE;
  counts = tessera_buffer_fetch (buffer);
  report (job, counts);
  return ! *settings->profile_file || write_profile (job, settings->profile_file, counts, error);
}

const TesseraFilter tessera_bright = {
  .name    = "bright",
  .label   = "Br_ight Rows...",
  .title   = "Bright Rows",
  .blurb   = "Count the bright pixels in each row",
  .schema  = { params, sizeof (Settings) },
  .plan    = plan,
  .run     = run,
  .returns = { returns, sizeof (Returns) },
  .tables  = tables,
};
