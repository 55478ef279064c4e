/* plug-in-tessera-find: everything that looks like an example, or that a model detects. */
#include "filters/find/find.h"

#define AT(member) offsetof (TesseraFindSettings, member)
#define RETURNED(member) offsetof (TesseraFindReturns, member)
#define AUTO .open_end = TESSERA_OPEN_END, .open_name = "auto"

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "example-file", TESSERA_PARAM_INPUT_FILE, AT (example_file), "", N_ ("_Example file"),
    N_ ("A PNG, JPEG or TIFF picture of what to find; without one, the selection is the example"),
    .hint = N_ ("the selection") },
  { "model-file", TESSERA_PARAM_INPUT_FILE, AT (model_file), "", N_ ("Model file"),
    N_ ("Instead of an example, a .npy file with a linear model in OpenCV's layout, bias last"),
    .advanced = TRUE },
  { "window", TESSERA_PARAM_STRING, AT (window), "64x128", N_ ("Window"),
    N_ ("The model's width and height, in pixels"), .when = "model-file!=", .advanced = TRUE },
  { "min-score", TESSERA_PARAM_DOUBLE, AT (min_score), "auto", N_ ("Minimum _score"),
    N_ ("Worse hits are left out; auto is 0.6 for an example, and 0 for a model"),
    -TESSERA_OPEN_END, TESSERA_OPEN_END, AUTO },
  { "most", TESSERA_PARAM_INT, AT (most), "0", N_ ("Maximum hits"),
    N_ ("Only this many of the best hits are kept; 0 keeps them all"), 0, 100000, .advanced = TRUE },
  { "min-scale", TESSERA_PARAM_DOUBLE, AT (min_scale), "0.8", N_ ("Minimum relative size"),
    N_ ("The smallest to look for, as a multiple of the example or the window"), 0.2, 20,
    .decimals = 2 },
  { "max-scale", TESSERA_PARAM_DOUBLE, AT (max_scale), "auto", N_ ("Maximum relative size"),
    N_ ("The largest to look for; auto is 1.25 for an example, and all that fits for a model"),
    0, TESSERA_OPEN_END, AUTO },
  { "rotate", TESSERA_PARAM_BOOLEAN, AT (rotate), "false", N_ ("At any _angle"),
    N_ ("Also look for the example turned, in steps of 15 degrees"), .when = "model-file=" },
  { "overlap", TESSERA_PARAM_DOUBLE, AT (overlap), "0.3", N_ ("Overlap"),
    N_ ("A hit is dropped if it shares more than this part of their joint area with a better one"),
    0, 1, .slider = 1, .decimals = 2, .advanced = TRUE },
  { "select", TESSERA_PARAM_BOOLEAN, AT (select), "false",
    N_ ("Select the hits"), N_ ("Also make their boxes the selection"),
    .image_only = TRUE, .effect = TESSERA_EFFECT_PLACE },
  { "csv", TESSERA_PARAM_TABLE_FILE, AT (csv), "",
    N_ ("CSV file"), N_ ("A file that gets a row for each hit") },
  { "summary-csv", TESSERA_PARAM_TABLE_FILE, AT (summary_csv), "",
    N_ ("Summary file"), N_ ("A file that gets a row for each picture, or for each of its regions"), .advanced = TRUE },
  TESSERA_BACKDROP_PARAM (AT (backdrop), .batch_initial = "picture"),
  { "highlight", TESSERA_PARAM_COLOR, AT (highlight), "#00ffff",
    N_ ("Highlight"), N_ ("The color of the outlines"),
    .effect = TESSERA_EFFECT_DRAWING, .advanced = TRUE },
  { "sqrt", TESSERA_PARAM_BOOLEAN, AT (root), "true", N_ ("S_quare root"),
    N_ ("The model was trained with the square root of the pixels, as OpenCV's own were"),
    .when = "model-file!=", .advanced = TRUE },
  TESSERA_CSV_STYLE_PARAM,
  TESSERA_REGION_PARAMS (AT (regions)),
  { NULL },
};

static const TesseraSection sections[] = {
  { TESSERA_SECTION_WHERE, TESSERA_LIST ("region") },
  { TESSERA_SECTION_WHAT, TESSERA_LIST ("example-file", "min-scale", "sqrt") },
  { N_ ("Filter"), TESSERA_LIST ("min-score", "overlap") },
  { TESSERA_SECTION_RESULTS, TESSERA_LIST ("csv", "select", "csv-style") },
  { NULL },
};

static const TesseraParam returns[] = {
  { "found", TESSERA_PARAM_INT, RETURNED (found), .blurb = N_ ("How many hits there are") },
  { "xs", TESSERA_PARAM_DOUBLES, RETURNED (xs), .blurb = N_ ("The x of each one's center, the best first") },
  { "ys", TESSERA_PARAM_DOUBLES, RETURNED (ys), .blurb = N_ ("The y of each one's center") },
  { "scores", TESSERA_PARAM_DOUBLES, RETURNED (scores), .blurb = N_ ("The score of each") },
  { NULL },
};
/* clang-format on */

static gchar *
summarize (const TesseraReturns *returned)
{
  return g_strdup_printf (_ ("Found: %d"), ((const TesseraFindReturns *) returned)->found);
}

const TesseraFilter tessera_find = {
  .name  = "find",
  .label = N_ ("_Find Similar..."),
  .title = N_ ("Find Similar"),
  .blurb
  = N_ ("Find and count all that matches an example or template, or detect with a HOG model"),
  .group     = TESSERA_GROUP_MEASURE,
  .schema    = { params, sizeof (TesseraFindSettings), sections },
  .plan      = tessera_find_plan,
  .run       = tessera_find_run,
  .returns   = { returns, sizeof (TesseraFindReturns) },
  .tables    = tessera_find_tables,
  .summarize = summarize,
  .trial     = "min-score=-1000 most=20 " TESSERA_TRIAL_WITHOUT_REGIONS,
  .example   = "--example-file tree.png --csv trees.csv --out checks maps/",
};
