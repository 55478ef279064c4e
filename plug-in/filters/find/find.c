/* plug-in-tessera-find: everything that looks like an example, or that a model detects. */
#include "filters/find/find.h"

#define AT(member) offsetof (TesseraFindSettings, member)
#define RETURNED(member) offsetof (TesseraFindReturns, member)
#define AUTO .open_end = TESSERA_OPEN_END, .open_name = "auto"

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "example-file", TESSERA_PARAM_INPUT_FILE, AT (example_file), "", N_ ("_Example file"),
    N_ ("A PNG, JPEG or TIFF picture of what to find. Without a file, the selection is used as the example."),
    .hint = N_ ("the selection") },
  { "model-file", TESSERA_PARAM_INPUT_FILE, AT (model_file), "", N_ ("Model file"),
    N_ ("A .npy file with a linear model to use instead of an example. The weights are in OpenCV's order, and the bias is last."),
    .advanced = TRUE },
  { "window", TESSERA_PARAM_STRING, AT (window), "64x128", N_ ("Window"),
    N_ ("The model's width and height, in pixels"), .when = "model-file!=", .advanced = TRUE },
  { "min-score", TESSERA_PARAM_DOUBLE, AT (min_score), "auto", N_ ("Minimum _score"),
    N_ ("Hits with a lower score are left out. Auto is 0.6 for an example, and 0 for a model."),
    -TESSERA_OPEN_END, TESSERA_OPEN_END, AUTO },
  { "most", TESSERA_PARAM_INT, AT (most), "0", N_ ("Maximum hits"),
    N_ ("Keep only this many of the best hits. With 0, all hits are kept."), 0, 100000, .advanced = TRUE },
  { "min-scale", TESSERA_PARAM_DOUBLE, AT (min_scale), "0.8", N_ ("Minimum relative size"),
    N_ ("The smallest size to look for, as a multiple of the size of the example or the window"), 0.2, 20,
    .decimals = 2 },
  { "max-scale", TESSERA_PARAM_DOUBLE, AT (max_scale), "auto", N_ ("Maximum relative size"),
    N_ ("The largest size to look for. Auto is 1.25 times the example, or for a model the largest size that fits in the picture."),
    0, TESSERA_OPEN_END, AUTO },
  { "rotate", TESSERA_PARAM_BOOLEAN, AT (rotate), "false", N_ ("At any _angle"),
    N_ ("Also look for rotated copies of the example, in steps of 15 degrees"), .when = "model-file=" },
  { "overlap", TESSERA_PARAM_DOUBLE, AT (overlap), "0.3", N_ ("Overlap"),
    N_ ("A hit is dropped if it overlaps a better hit by more than this fraction of the area that both cover together"),
    0, 1, .slider = 1, .decimals = 2, .advanced = TRUE },
  { "select", TESSERA_PARAM_BOOLEAN, AT (select), "false",
    N_ ("Select the hits"), N_ ("Also select the boxes of the hits in the image"),
    .image_only = TRUE, .effect = TESSERA_EFFECT_PLACE },
  { "csv", TESSERA_PARAM_TABLE_FILE, AT (csv), "",
    N_ ("CSV file"), N_ ("The CSV file that gets a row for each hit") },
  { "summary-csv", TESSERA_PARAM_TABLE_FILE, AT (summary_csv), "",
    N_ ("Summary file"), N_ ("The CSV file that gets a row for each picture, or for each of its regions"), .advanced = TRUE },
  TESSERA_BACKDROP_PARAM (AT (backdrop), .batch_initial = "picture"),
  { "highlight", TESSERA_PARAM_COLOR, AT (highlight), "#00ffff",
    N_ ("Highlight"), N_ ("The color of the outlines"),
    .effect = TESSERA_EFFECT_DRAWING, .advanced = TRUE },
  { "sqrt", TESSERA_PARAM_BOOLEAN, AT (root), "true", N_ ("S_quare root"),
    N_ ("Turn this on if the model was trained on the square roots of the pixel values, as OpenCV's own models were"),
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
  { "found", TESSERA_PARAM_INT, RETURNED (found), .blurb = N_ ("The number of hits") },
  { "xs", TESSERA_PARAM_DOUBLES, RETURNED (xs), .blurb = N_ ("The x of each hit's center, with the best hit first") },
  { "ys", TESSERA_PARAM_DOUBLES, RETURNED (ys), .blurb = N_ ("The y of each hit's center") },
  { "scores", TESSERA_PARAM_DOUBLES, RETURNED (scores), .blurb = N_ ("The score of each hit") },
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
  .blurb = N_ (
      "Find and count everything that looks like an example or template, or detect objects with a HOG model"),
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
