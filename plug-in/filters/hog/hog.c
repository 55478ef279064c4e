/* plug-in-tessera-hog: Dalal and Triggs's gradients, and their histograms. */
#include <math.h>

#include "filters/hog/histograms.h"
#include "job/job.h"
#include "job/provenance.h"
#include "ops/gradient.h"

/* A strip holds at least one whole block. */
#define LARGEST_BLOCK 2048
#define MOST_VALUES 4e9

typedef struct
{
  TesseraCommon common;
  gint          output, cell, bins, block, norm;
  gboolean      full_circle, interpolate, root;
  gchar        *descriptor_file;
  gint          values, backdrop, convention;
  TesseraColor  ink;
  gdouble       gain;
} Settings;

enum
{
  OUTPUT_MAGNITUDE,
  OUTPUT_ORIENTATION,
  OUTPUT_GLYPHS
};

enum
{
  CONVENTION_SCIKIT_IMAGE,
  CONVENTION_OPENCV
};

/* Both what is returned and the row of the table. */
typedef struct
{
  gdouble angle, coherence;
} Direction;

static const TesseraChoice outputs[] = {
  [OUTPUT_MAGNITUDE]   = { "magnitude", N_ ("Magnitude") },
  [OUTPUT_ORIENTATION] = { "orientation", N_ ("Orientation") },
  [OUTPUT_GLYPHS]      = { "glyphs", N_ ("Glyphs") },
  { NULL },
};

static const TesseraChoice norms[] = {
  [NORM_L2_HYS]  = { "l2-hys", N_ ("L2-Hys") },
  [NORM_L2]      = { "l2", N_ ("L2") },
  [NORM_L1]      = { "l1", N_ ("L1") },
  [NORM_L1_SQRT] = { "l1-sqrt", N_ ("L1-sqrt") },
  { NULL },
};

static const TesseraChoice conventions[] = {
  [CONVENTION_SCIKIT_IMAGE] = { "scikit-image", N_ ("scikit-image") },
  [CONVENTION_OPENCV]       = { "opencv", N_ ("OpenCV") },
  { NULL },
};

#define IN_SCIKIT_IMAGE " and convention=scikit-image"
#define FOR_DESCRIPTOR "descriptor-file!="
#define FOR_HISTOGRAMS "output=glyphs or " FOR_DESCRIPTOR

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "output", TESSERA_PARAM_CHOICE, offsetof (Settings, output), "magnitude",
    N_ ("O_utput"), N_ ("How the gradients are drawn"), .choices = outputs,
    .effect = TESSERA_EFFECT_DRAWING },
  { "cell", TESSERA_PARAM_INT, offsetof (Settings, cell), "8",
    N_ ("C_ell size"), N_ ("The side of a cell, in pixels"), 1, 1024,
    .when = FOR_HISTOGRAMS, .slider = 64 },
  { "bins", TESSERA_PARAM_INT, offsetof (Settings, bins), "9",
    N_ ("_Bins"), N_ ("The number of orientations in a cell's histogram"), 1, 360,
    .when = FOR_HISTOGRAMS, .slider = 36 },
  { "block", TESSERA_PARAM_INT, offsetof (Settings, block), "2",
    N_ ("Bloc_k size"), N_ ("The side of a block of the descriptor, in cells"), 1, 16,
    .when = FOR_DESCRIPTOR, .slider = 16, .advanced = TRUE },
  { "norm", TESSERA_PARAM_CHOICE, offsetof (Settings, norm), "l2-hys",
    N_ ("Nor_m"), N_ ("How each block of the descriptor is normalized"), .choices = norms,
    .when = FOR_DESCRIPTOR IN_SCIKIT_IMAGE, .advanced = TRUE },
  { "signed", TESSERA_PARAM_BOOLEAN, offsetof (Settings, full_circle), "false",
    N_ ("Sig_ned"), N_ ("Treat dark-to-light and light-to-dark edges as different directions, so that the bins cover 360 degrees instead of 180"),
    .when = "output=orientation|glyphs or " FOR_DESCRIPTOR },
  { "interpolate", TESSERA_PARAM_BOOLEAN, offsetof (Settings, interpolate), "false",
    N_ ("_Interpolate"), N_ ("Divide each pixel's gradient between the two nearest orientation bins"),
    .when = FOR_HISTOGRAMS IN_SCIKIT_IMAGE },
  { "sqrt", TESSERA_PARAM_BOOLEAN, offsetof (Settings, root), "false",
    N_ ("S_quare root"), N_ ("Take the square root of the pixels first") },
  { "descriptor-file", TESSERA_PARAM_SIDE_FILE, offsetof (Settings, descriptor_file), "",
    N_ ("_Descriptor file"), N_ ("A .npy or .csv file to write the descriptor to"),
    .endings = TESSERA_LIST (".npy", ".csv"), .implied = TRUE, .advanced = TRUE },
  TESSERA_VALUES_PARAM (Settings),
  TESSERA_BACKDROP_PARAM (offsetof (Settings, backdrop), .when = "output=glyphs", .follows = "output"),
  { "convention", TESSERA_PARAM_CHOICE, offsetof (Settings, convention), "scikit-image",
    N_ ("Convention"), N_ ("The library whose descriptor is reproduced, with the same values, order and shape"),
    .choices = conventions, .when = FOR_DESCRIPTOR, .advanced = TRUE },
  { "ink", TESSERA_PARAM_COLOR, offsetof (Settings, ink), "#ffffff",
    N_ ("Ink"), N_ ("The color of the strokes. They get a black rim, or a white rim if this color is dark."),
    .when = "output=glyphs", .effect = TESSERA_EFFECT_DRAWING, .follows = "backdrop" },
  { "gain", TESSERA_PARAM_DOUBLE, offsetof (Settings, gain), "1",
    N_ ("Gain"), N_ ("Values above 1 make faint edges easier to see. With values below 1, only strong edges show."), 0, 1000,
    .when = "output=glyphs", .effect = TESSERA_EFFECT_DRAWING, .slider = 10, .decimals = 2, .follows = "ink" },
  { NULL },
};

static const TesseraParam returns[] = {
  { "angle", TESSERA_PARAM_DOUBLE, offsetof (Direction, angle),
    .blurb = N_ ("The dominant direction of the edges, in degrees anticlockwise from horizontal") },
  { "coherence", TESSERA_PARAM_DOUBLE, offsetof (Direction, coherence),
    .blurb = N_ ("How closely the edges follow the dominant direction, from 0 to 1") },
  { NULL },
};
/* clang-format on */

static const TesseraColumn columns[] = {
  { "angle", TESSERA_COLUMN_NUMBER, offsetof (Direction, angle) },
  { "coherence", TESSERA_COLUMN_NUMBER, offsetof (Direction, coherence) },
  TESSERA_PAGE_COLUMN,
  TESSERA_PROVENANCE_COLUMNS,
  { NULL },
};

static const TesseraTable tables[] = {
  { NULL, columns, sizeof (Direction) },
  { NULL },
};

static HogArgs
shape_of (const Settings *settings)
{
  return (HogArgs){
    .op          = { .channels = CHANNELS_STRONGEST, .center = 1, .root = settings->root },
    .full_circle = settings->full_circle,
    .interpolate = settings->interpolate,
    .norm        = settings->norm,
    .cell        = settings->cell,
    .bins        = settings->bins,
    .block       = settings->block,
  };
}

static gboolean
check_descriptor (const TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  HogArgs         shape    = shape_of (settings);
  gint            side     = shape.cell * shape.block;
  gdouble blocks = (gdouble) tessera_histograms_count_blocks (&shape, job->source.area.width)
                   * tessera_histograms_count_blocks (&shape, job->source.area.height);

  if (job->source.area.width < side || job->source.area.height < side)
    return tessera_fail (
        error,
        _ ("A descriptor with these cells and blocks needs at least %dx%d pixels, and there are %dx%d."),
        side, side, job->source.area.width, job->source.area.height);
  if (side > LARGEST_BLOCK)
    return tessera_refuse (
        error, _ ("The cell size times the block size may be at most %d pixels."), LARGEST_BLOCK);
  if (blocks * shape.block * shape.block * shape.bins > MOST_VALUES)
    return tessera_fail (error,
                         _ ("The descriptor would have more than %.0f values. Use larger cells."),
                         MOST_VALUES);
  return TRUE;
}

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  gboolean        glyphs   = settings->output == OUTPUT_GLYPHS;

  /* The other pictures are scaled by the strongest gradient, wherever that is. */
  job->plan.footprint = (TesseraFootprint){ .local = glyphs, .cell = settings->cell, .halo = 1 };
  job->plan.as_stored = settings->values == TESSERA_VALUES_STORED;
  job->plan.rereads = settings->common.target != TESSERA_TARGET_NONE || *settings->descriptor_file;
  job->plan.needs_hue = settings->output == OUTPUT_ORIENTATION;
  job->plan.work      = tessera_job_pixels (job)
                   * (5e-9 + (*settings->descriptor_file ? 8e-9 : 0)
                      + (glyphs ? 8e-9 + 1e-9 * settings->bins : 0));
  if (glyphs)
    tessera_plan_backdrop (&job->plan, settings->backdrop);
  return ! *settings->descriptor_file || check_descriptor (job, error);
}

static void
report_direction (TesseraJob *job, const TesseraTotals *tensor)
{
  /* Only one of the two kinds of sum is not 0. */
  gdouble along
      = (gdouble) (tensor->sums[0] - tensor->sums[1]) + (tensor->reals[0] - tensor->reals[1]);
  gdouble trace
      = (gdouble) (tensor->sums[0] + tensor->sums[1]) + (tensor->reals[0] + tensor->reals[1]);
  gdouble    across    = 2 * ((gdouble) tensor->sums[2] + tensor->reals[2]);
  Direction *direction = job->results.returns;

  /* Edges run across the gradient, whose angle is clockwise since y is down. */
  if (along != 0 || across != 0)
    {
      direction->angle     = fmod (90 - atan2 (across, along) * 90 / G_PI, 180);
      direction->coherence = MIN (hypot (along, across) / trace, 1);
    }
  tessera_job_add_row (job, 0, direction);
}

static gboolean
write_descriptor (TesseraJob *job, const HogArgs *shape, GError **error)
{
  const Settings    *settings = job->settings;
  TesseraOutputFile *file     = tessera_job_open_side_file (job, settings->descriptor_file, error);
  g_autoptr (TesseraDescriptorFile) descriptor = NULL;
  gboolean                          opencv     = settings->convention == CONVENTION_OPENCV;
  gint across = tessera_histograms_count_blocks (shape, job->source.area.width);
  gint down   = tessera_histograms_count_blocks (shape, job->source.area.height);

  if (! file)
    return FALSE;
  descriptor = tessera_descriptor_file_new (file, opencv ? across : down, opencv ? down : across,
                                            shape->block, shape->bins, opencv, error);
  return descriptor
         && (opencv ? tessera_opencv_describe : tessera_histograms_describe) (
             &job->source, shape, descriptor, job->result.pixels ? 0.35 : 0.6, error);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  HogArgs         shape    = shape_of (settings);
  TesseraGradient gradient = { &job->source, { shape.op, .tensor = TRUE } };

  if ((*settings->descriptor_file && ! write_descriptor (job, &shape, error))
      || ! tessera_gradient_measure (&gradient, job->result.pixels ? 0.35 : 1, error))
    return FALSE;
  report_direction (job, &gradient.totals);

  if (! job->result.pixels)
    return TRUE;
  if (settings->output == OUTPUT_GLYPHS)
    return tessera_histograms_draw (&job->source, &job->result, &shape, &settings->ink,
                                    settings->gain, error);
  if (settings->output == OUTPUT_ORIENTATION)
    gradient.args.draw = settings->full_circle ? DRAW_DIRECTION : DRAW_ORIENTATION;
  tessera_gradient_normalize (&gradient, 1);
  return tessera_gradient_draw (&gradient, &job->result, error);
}

static gchar *
summarize (const TesseraReturns *returned)
{
  const Direction *direction = returned;

  return g_strdup_printf (_ ("Dominant direction: %.1f°\nCoherence: %.3f"), direction->angle,
                          direction->coherence);
}

static const TesseraLive live = {
  .name       = "tessera:hog-glyphs",
  .type_name  = "TesseraHogGlyphs",
  .title      = N_ ("Live HOG Glyphs"),
  .blurb      = N_ ("Show a star of edges for each cell, as a filter that can be changed later"),
  .categories = "edge-detect",
  .properties = TESSERA_LIST ("cell",
                              "bins",
                              "signed",
                              "interpolate",
                              "sqrt",
                              "values",
                              "backdrop",
                              "ink",
                              "gain"),
  .fixed      = "output=glyphs",
};

const TesseraFilter tessera_hog = {
  .name      = "hog",
  .label     = N_ ("_HOG Gradients..."),
  .title     = N_ ("HOG Gradients"),
  .blurb     = N_ ("Draw or export histograms of oriented gradients"),
  .group     = TESSERA_GROUP_FEATURES,
  .menu      = "Edge-Detect",
  .schema    = { params, sizeof (Settings) },
  .returns   = { returns, sizeof (Direction) },
  .tables    = tables,
  .summarize = summarize,
  .plan      = plan,
  .run       = run,
  .zoom      = TESSERA_ZOOM_CLOSE_UP,
  .live      = &live,
};
