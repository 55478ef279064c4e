/* plug-in-tessera-objects: how many things there are, and how large each is. */
#include "filters/objects/objects.h"

#include "files/label-file.h"
#include "files/region-file.h"
#include "job/edits.h"
#include "match/kinds.h"
#include "ops/split.h"

/* An object's pixels are counted in 32 bits. */
#define MOST_PIXELS 2e9

#define AT(member) offsetof (TesseraObjectSettings, member)
#define RETURNED(member) offsetof (TesseraObjectReturns, member)

static const TesseraChoice connectivities[] = {
  [TESSERA_CONNECTIVITY_EIGHT] = { "eight", N_ ("Sides and corners") },
  { "four", N_ ("Sides only") },
  { NULL },
};

static const TesseraChoice outputs[] = {
  [TESSERA_DRAW_OUTLINES] = { "outlines", N_ ("Outlines") },
  [TESSERA_DRAW_COLORS]   = { "colors", N_ ("A color for each") },
  [TESSERA_DRAW_MASK]     = { "mask", N_ ("White on black") },
  { NULL },
};

static const TesseraChoice orders[] = {
  { "raster", N_ ("By their topmost pixels") },
  [TESSERA_ORDER_READING] = { "reading", N_ ("In rows, from left to right") },
  { NULL },
};

#define UNLESS_LABELS "match!=labels"

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  TESSERA_MATCH_PARAMS_AMONG (AT (match), "threshold", tessera_matches_and_labels),
  TESSERA_LEVEL_PARAMS_FROM (AT (match), NULL, "auto", "auto"),
  TESSERA_PIXELS_PER_CM_PARAM (AT (scale)),
  TESSERA_PIXEL_SIZE_PARAMS (AT (scale), "output"),
  { "select", TESSERA_PARAM_BOOLEAN, AT (select), "false",
    N_ ("Select the objects"), N_ ("Also select the objects in the image"),
    .image_only = TRUE, .effect = TESSERA_EFFECT_PLACE, .follows = "output" },
  { "connectivity", TESSERA_PARAM_CHOICE, AT (connectivity), "eight",
    N_ ("Connected by"), N_ ("Whether pixels that touch only at a corner belong to the same object"),
    .choices = connectivities, .advanced = TRUE },
  { "fill-holes", TESSERA_PARAM_BOOLEAN, AT (fill_holes), "false",
    N_ ("Fill holes"), N_ ("Count every hole inside an object as part of the object"),
    .named_default = "keep-holes=true", .when = UNLESS_LABELS },
  { "split", TESSERA_PARAM_BOOLEAN, AT (split), "false",
    N_ ("Split touching objects"), N_ ("Separate objects at the necks between them, as ImageJ's Watershed does. No pixel is erased."),
    .when = UNLESS_LABELS },
  { "split-tolerance", TESSERA_PARAM_DOUBLE, AT (split_tolerance), "0.5", N_ ("Split tolerance"),
    N_ ("An object is split at a neck that is narrower by this many pixels on each side. Raise it if single objects fall apart."), 0, 10000,
    .when = "split=true and " UNLESS_LABELS, .slider = 10, .decimals = 2 },
  { "min-size", TESSERA_PARAM_INT, AT (limits.min_size), "auto",
    N_ ("Minimum size"), N_ ("Objects with fewer pixels than this are not counted"), 0, G_MAXINT,
    TESSERA_MAY_BE_AUTO, .chosen_when = TESSERA_WHEN_CHOSEN " or match=labels",
    .plain = G_STRINGIFY (TESSERA_USUAL_MIN_SIZE) },
  { "max-size", TESSERA_PARAM_INT, AT (limits.max_size), "0",
    N_ ("Maximum size"), N_ ("Objects with more pixels than this are not counted. With 0, there is no limit."), 0, G_MAXINT },
  { "min-circularity", TESSERA_PARAM_DOUBLE, AT (limits.min_circularity), "0", N_ ("Minimum circularity"),
    N_ ("Objects that are less round than this are not counted. A disc has about 0.9, and a thread nearly 0."), 0, 1,
    .slider = 1, .decimals = 2 },
  { "exclude-edge", TESSERA_PARAM_BOOLEAN, AT (limits.exclude_edge), "false",
    N_ ("Exclude objects on the edge"), N_ ("Do not count objects that touch the edge of the examined area") },
  { "part", TESSERA_PARAM_OPTIONS, AT (part), "", N_ ("Part"),
    N_ ("A second match, such as for lesions or spots, whose pixels are counted within each object"),
    .schema = &tessera_channel_match_schema, .hint = N_ ("none"), .follows = "skeleton", .advanced = TRUE },
  { "output", TESSERA_PARAM_CHOICE, AT (style.output), "outlines",
    N_ ("O_utput"), N_ ("How the objects are drawn"), .choices = outputs, .effect = TESSERA_EFFECT_DRAWING, .advanced = TRUE },
  { "labels-file", TESSERA_PARAM_SIDE_FILE, AT (labels_file), "", N_ ("Labels file"),
    N_ ("A .npy or .tif file in which each pixel has the number of its object, and the background has 0"),
    .endings = TESSERA_LABEL_FILE_ENDINGS, .advanced = TRUE },
  { "csv", TESSERA_PARAM_TABLE_FILE, AT (csv), "",
    N_ ("CSV file"), N_ ("The CSV file that gets a row for each object") },
  { "summary-csv", TESSERA_PARAM_TABLE_FILE, AT (summary_csv), "",
    N_ ("Summary file"), N_ ("The CSV file that gets a row for each picture, or for each of its regions"), .advanced = TRUE },
  TESSERA_BACKDROP_PARAM (AT (style.backdrop), .batch_initial = "picture", .when = "output!=mask"),
  { "highlight", TESSERA_PARAM_COLOR, AT (style.highlight), "#00ffff",
    N_ ("Highlight"), N_ ("The color of the outlines"),
    .when = "output=outlines or output=colors and positive!=", .effect = TESSERA_EFFECT_DRAWING, .advanced = TRUE },
  { "numbers", TESSERA_PARAM_BOOLEAN, AT (style.numbers), "true",
    N_ ("Write their numbers"), N_ ("Write each object's number on it"),
    .when = "output=outlines", .effect = TESSERA_EFFECT_DRAWING, .advanced = TRUE },
  { "split-brightness", TESSERA_PARAM_DOUBLE, AT (split_brightness), "0", N_ ("Split along faint lines"),
    N_ ("Also split objects along faint lines between them. The higher the value, the more such a line counts. A line as pale as the background counts like a neck that is this many pixels narrower."),
    0, 100, .when = "split=true and match=threshold|level-range", .slider = 20, .decimals = 1,
    .follows = "split-tolerance", .advanced = TRUE },
  { "split-percent", TESSERA_PARAM_DOUBLE, AT (split_percent), "0", N_ ("Split tolerance in %"),
    N_ ("A neck must also be narrower by this percentage. Unlike a tolerance in pixels, this suits objects of any size."), 0, 100,
    .when = "split=true and " UNLESS_LABELS, .slider = 50, .decimals = 1, .follows = "split-tolerance", .advanced = TRUE },
  TESSERA_CSV_STYLE_PARAM,
  { "keep-holes", TESSERA_PARAM_BOOLEAN, AT (keep_holes), "false", N_ ("Never fill holes"),
    N_ ("Keep all holes. Without this, holes are filled if they seem to be only dull spots on the objects."),
    .when = TESSERA_WHEN_CHOSEN " and fill-holes=false", .follows = "connectivity", .advanced = TRUE },
  TESSERA_TEXTURE_PARAM (AT (match)),
  TESSERA_WITHIN_PARAM (AT (within), "invert"),
  TESSERA_REGION_PARAMS (AT (regions)),
  { "intensity", TESSERA_PARAM_STRING, AT (intensity), "", N_ ("Intensities"),
    N_ ("The channels to measure in each object. Write each as NAME=CHANNEL, such as gfp=green, gfp=band:2 or gfp=file:dna/gfp."),
    .follows = "unit" },
  { "keep", TESSERA_PARAM_STRING, AT (keep), "", N_ ("Keep only"),
    N_ ("Count only the objects that meet these conditions on the table's columns, such as area>20. Numbers are in the table's units."),
    .follows = "exclude-edge", .depends_on_unit = TRUE },
  { "positive", TESSERA_PARAM_STRING, AT (positive), "", N_ ("Positive if"),
    N_ ("Objects that meet all these conditions on the table's columns are counted as positive. Numbers are in the table's units."),
    .follows = "intensity", .depends_on_unit = TRUE },
  { "grow", TESSERA_PARAM_INT, AT (grow), "0", N_ ("Grow by"),
    N_ ("Grow each object by this many pixels, but not into its neighbors, before its intensities and its part are measured"),
    0, 1000, .slider = 50, .follows = "positive", .advanced = TRUE },
  { "order", TESSERA_PARAM_CHOICE, AT (order), "raster", N_ ("Numbering"),
    N_ ("The order in which the objects are numbered"), .choices = orders, .follows = "numbers", .advanced = TRUE },
  { "skeleton", TESSERA_PARAM_BOOLEAN, AT (skeleton), "false", N_ ("Measure lengths"),
    N_ ("Measure each object's length along its center line, as for roots, fibers and worms") },
  { "positive-color", TESSERA_PARAM_COLOR, AT (style.positive_color), "#ffff00",
    N_ ("Positives"), N_ ("The color in which positive objects are drawn"),
    .when = "output!=mask and positive!=", .effect = TESSERA_EFFECT_DRAWING, .follows = "highlight", .advanced = TRUE },
  { TESSERA_EDITS, TESSERA_PARAM_STRING, AT (edits), "", N_ ("Corrections"),
    N_ ("Manual corrections, in the order in which they are applied: add:X,Y, remove:X,Y, join:X,Y,X,Y and cut:X,Y,X,Y. Give none to ignore the corrections stored in an XCF file."),
    .is_correction = TRUE },
  { NULL },
};

static const TesseraSection sections[] = {
  { TESSERA_SECTION_WHERE, TESSERA_LIST ("region", "within") },
  { TESSERA_SECTION_WHAT, TESSERA_LIST ("color", "connectivity") },
  { N_ ("Split"), TESSERA_LIST ("split") },
  { N_ ("Filter"), TESSERA_LIST ("min-size") },
  { TESSERA_SECTION_MEASURE, TESSERA_LIST ("pixel-size", "pixels-per-cm", "intensity", "skeleton") },
  { TESSERA_SECTION_RESULTS, TESSERA_LIST ("csv", "output", "labels-file") },
  { NULL },
};

static const TesseraParam returns[] = {
  { "objects", TESSERA_PARAM_INT, RETURNED (objects), .blurb = N_ ("The number of objects") },
  { "count", TESSERA_PARAM_DOUBLE, RETURNED (count), .blurb = N_ ("The total number of pixels in the objects") },
  { "area", TESSERA_PARAM_DOUBLE, RETURNED (area), .blurb = N_ ("The total area of the objects, in square units") },
  { "sizes", TESSERA_PARAM_DOUBLES, RETURNED (sizes), .blurb = N_ ("The number of pixels in each object") },
  { "xs", TESSERA_PARAM_DOUBLES, RETURNED (xs), .blurb = N_ ("The x of each object's centroid") },
  { "ys", TESSERA_PARAM_DOUBLES, RETURNED (ys), .blurb = N_ ("The y of each object's centroid") },
  { "areas", TESSERA_PARAM_DOUBLES, RETURNED (areas), .blurb = N_ ("The area of each object") },
  { "level", TESSERA_PARAM_DOUBLE, RETURNED (level),
    .blurb = N_ ("The threshold that was chosen, or 0 if the match is not a threshold") },
  { "unit", TESSERA_PARAM_STRING, RETURNED (unit),
    .blurb = N_ ("The unit of the area. It is the unit that was asked for, or px if there is no scale.") },
  { "rejected", TESSERA_PARAM_INTS, RETURNED (rejected),
    .blurb = N_ ("The numbers of objects that were too small, too large, on the edge, and not round enough. With keep or edits, the number that keep rejected follows. With edits, the number that were removed by hand comes last.") },
  TESSERA_CHOSEN_RETURN (RETURNED (chosen)),
  { "positive", TESSERA_PARAM_INT, RETURNED (positive),
    .blurb = N_ ("The number of positive objects, or -1 if no condition was given") },
  { NULL },
};
/* clang-format on */

/* The pieces of a selection touch its bounds without being cut by them.  With
 * a pixel more all round, they are measured as they would be in the whole layer.  With
 * intensities or grow, the area is the whole layer, since the background and the rings lie outside
 * the selection.
 */
static void
widen_area (TesseraJob *job)
{
  const TesseraObjectSettings *settings = job->settings;
  TesseraRect                  around   = tessera_rect_grow (job->selected, 1, 1);

  job->source.area = *settings->intensity || settings->grow
                         ? job->layer
                         : tessera_rect_intersect (&around, &job->layer);
}

static void
plan_drawing (TesseraPlan *plan, const TesseraObjectStyle *style)
{
  if (style->output == TESSERA_DRAW_MASK)
    {
      plan->channels = 1;
      return;
    }
  tessera_plan_backdrop (plan, style->backdrop);
  plan->is_check_picture = style->backdrop == BACKDROP_PICTURE;
  /* Bare outlines are of use only over their picture, so they stay in a grey image. */
  plan->needs_hue = style->output == TESSERA_DRAW_COLORS || style->backdrop != BACKDROP_NONE;
}

static gboolean
plan (TesseraJob *job, GError **error)
{
  const TesseraObjectSettings *settings = job->settings;
  const TesseraLimits         *limits   = &settings->limits;
  gboolean     is_map = settings->match.match == MATCH_LABELS, splits = settings->split && ! is_map;
  gdouble      most = splits || settings->skeleton ? TESSERA_MOST_SPLIT_PIXELS : MOST_PIXELS;
  TesseraScale unused;

  if (settings->match.match == MATCH_ALL && job->selected.width > 0)
    widen_area (job);
  job->plan.allows_empty = job->plan.rereads = job->plan.is_sketched = TRUE;
  job->plan.selects                                                  = settings->select;
  job->plan.needs_exact_values                                       = is_map;
  job->plan.work = splits ? tessera_job_pixels (job) * 15e-9 : 0;
  /* Each object's mean is of the picture's own numbers. */
  job->plan.reading
      = is_map
            ? (TesseraReading){ .labels = TRUE }
            : (TesseraReading){ .levels = TRUE,
                                .colors = tessera_measure_needs_colors (settings->match.measure) };
  plan_drawing (&job->plan, &settings->style);

  if (limits->max_size && limits->min_size > limits->max_size)
    return tessera_fail_reversed ("min-size", "max-size", error);
  if (is_map && settings->match.invert)
    return tessera_refuse (error, _ ("Labels cannot be inverted."));
  if (! tessera_objects_plan_measures (job, error))
    return FALSE;
  if (tessera_job_pixels (job) > most)
    return tessera_fail (
        error,
        settings->skeleton
            ? _ ("The picture has %.0f megapixels, and the limit for measuring lengths is %.0f.")
        : splits
            ? _ ("The picture has %.0f megapixels, and the limit for splitting objects is %.0f.")
            : _ ("The picture has %.0f megapixels, and the limit for counting objects is %.0f."),
        tessera_job_pixels (job) / 1e6, most / 1e6);
  return tessera_scale_from_settings (&settings->scale, &unused, error)
         && tessera_job_plan_regions (job, &settings->regions, error)
         && tessera_job_plan_region_file (job, settings->regions.file, error)
         && tessera_job_plan_match (job, tessera_job_get_options (job, "within"), error)
         && tessera_job_plan_match (job, &settings->match, error);
}

static gchar *
summarize (const TesseraReturns *returned)
{
  static const gchar *const reasons[] = {
    [TESSERA_TOO_SMALL] = N_ ("%d too small"),        [TESSERA_TOO_LARGE] = N_ ("%d too large"),
    [TESSERA_ON_EDGE] = N_ ("%d on the edge"),        [TESSERA_NOT_ROUND] = N_ ("%d not round"),
    [TESSERA_NOT_KEPT] = N_ ("%d by the conditions"), [TESSERA_REMOVED] = N_ ("%d by hand"),
  };
  const TesseraObjectReturns *found = returned;
  g_autofree gchar   *area     = tessera_area_show (found->area, found->unit ? found->unit : "cm");
  g_autoptr (GString) rejected = g_string_new (NULL);
  GString            *text     = g_string_new (NULL);

  for (guint i = 0; i < found->rejected->len; i++)
    if (g_array_index (found->rejected, gint32, i) > 0)
      g_string_append_printf (g_string_append (rejected, rejected->len ? ", " : ""), _ (reasons[i]),
                              g_array_index (found->rejected, gint32, i));
  g_string_printf (text, _ ("Objects: %u, with %s"), (guint) found->objects, area);
  if (found->positive >= 0 && found->objects > 0)
    {
      g_autofree gchar *share = tessera_percent_show (100.0 * found->positive / found->objects);

      g_string_append_printf (g_string_append (text, ". "), _ ("Positive: %d (%s)"),
                              found->positive, share);
    }
  g_string_append_printf (g_string_append_c (text, '\n'), _ ("Rejected: %s"),
                          rejected->len ? rejected->str : "0");
  return g_string_free (text, FALSE);
}

#define LEAVES \
  "measure=blue side=below smooth=0 flatten=0 keep-holes=true min-size=1000 exclude-edge=true"
#define NUCLEI \
  "threshold=local fill-holes=true split=true split-tolerance=0.4 split-percent=3 split-brightness=1"

static const TesseraPreset presets[] = {
  { "nuclei", N_ ("Fluorescent nuclei"), "side=above " NUCLEI },
  { "tissue", N_ ("Nuclei in stained tissue"), "side=below " NUCLEI },
  { "colonies", N_ ("Colonies on a dish"),
    "fill-holes=true split=true split-percent=3 split-brightness=1" },
  { "particles", N_ ("Particles in an electron micrograph"),
    "fill-holes=true split=true split-percent=15 min-circularity=0.5" },
  { "scratch", N_ ("The gap of a scratch assay"), "measure=texture side=below fill-holes=true" },
  { "seeds", N_ ("Seeds and grains"),
    "measure=blue smooth=0.5 fill-holes=true split=true split-percent=5 split-brightness=2" },
  { "leaves", N_ ("Leaves on white"), LEAVES },
  { "lesions", N_ ("Lesions of each leaf on white"),
    LEAVES " part='match=hsv-range hue-from=320 hue-to=60'" },
  { NULL },
};

const TesseraFilter tessera_objects = {
  .name  = "objects",
  .label = N_ ("Count _Objects..."),
  .title = N_ ("Count Objects"),
  .blurb = N_ (
      "Count and analyze particles, such as seeds, cells, colonies and leaves, with the area and shape of each"),
  .group      = TESSERA_GROUP_MEASURE,
  .schema     = { params, sizeof (TesseraObjectSettings), sections },
  .plan       = plan,
  .run        = tessera_objects_run,
  .returns    = { returns, sizeof (TesseraObjectReturns) },
  .tables     = tessera_object_tables,
  .summarize  = summarize,
  .example    = "--preset seeds --csv seeds.csv --summary-csv trays.csv --out checks photos/",
  .own_colors = "color-space=image",
  .presets    = presets,
  .trial      = TESSERA_TRIAL_WITHOUT_REGIONS " edits=",
};
