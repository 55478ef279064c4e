/* plug-in-tessera-sobel: edges, line art and thin lines. */
#include "job/job.h"
#include "ops/gradient.h"

typedef struct
{
  TesseraCommon common;
  gint          output, operator_, channels, border;
  gdouble       smooth, gain;
  gboolean      normalize, invert;
  gdouble       low, high;
  TesseraColor  ink;
  gint          values, backdrop;
} Settings;

/* After the three of TesseraBorder. */
#define BORDER_BLACK 3

static const TesseraChoice outputs[] = {
  [DRAW_MAGNITUDE]  = { "magnitude", N_ ("Magnitude") },
  [DRAW_X]          = { "x", N_ ("Horizontal gradient") },
  [DRAW_Y]          = { "y", N_ ("Vertical gradient") },
  [DRAW_DIRECTION]  = { "direction", N_ ("Direction") },
  [DRAW_LINE_ART]   = { "line-art", N_ ("Line art") },
  [DRAW_THIN_LINES] = { "thin-lines", N_ ("Thin lines (Canny)") },
  { NULL },
};

static const TesseraChoice operators[] = {
  { "sobel", N_ ("Sobel") },
  { "scharr", N_ ("Scharr") },
  { "prewitt", N_ ("Prewitt") },
  { NULL },
};

static const Operator weights[]
    = { { .side = 1, .center = 2 }, { .side = 3, .center = 10 }, { .side = 1, .center = 1 } };

static const TesseraChoice channel_rules[] = {
  [CHANNELS_LUMA]      = { "luma", N_ ("Luma") },
  [CHANNELS_STRONGEST] = { "strongest", N_ ("Strongest channel") },
  [CHANNELS_EACH]      = { "each", N_ ("Each channel") },
  { NULL },
};

static const TesseraChoice borders[] = {
  [TESSERA_BORDER_REPLICATE] = { "replicate", N_ ("Replicate") },
  [TESSERA_BORDER_REFLECT]   = { "reflect", N_ ("Reflect") },
  [TESSERA_BORDER_WRAP]      = { "wrap", N_ ("Wrap around") },
  [BORDER_BLACK]             = { "black", N_ ("No edges at the border") },
  { NULL },
};

#define FOR_LINES "output=line-art|thin-lines"

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "output", TESSERA_PARAM_CHOICE, offsetof (Settings, output), "magnitude",
    N_ ("O_utput"), N_ ("How the edges are drawn"), .choices = outputs },
  { "operator", TESSERA_PARAM_CHOICE, offsetof (Settings, operator_), "sobel",
    N_ ("Op_erator"), N_ ("The 3x3 weights of the gradient. All are scaled so that a step of height h gives a gradient of 4h."),
    .choices = operators, .advanced = TRUE },
  { "channels", TESSERA_PARAM_CHOICE, offsetof (Settings, channels), "luma",
    N_ ("Channels"), N_ ("How the edges of red, green and blue are combined"),
    .choices = channel_rules },
  { "border", TESSERA_PARAM_CHOICE, offsetof (Settings, border), "replicate",
    N_ ("_Border"), N_ ("Which pixels are assumed beyond the edge of the layer"), .choices = borders,
    .advanced = TRUE },
  { "smooth", TESSERA_PARAM_DOUBLE, offsetof (Settings, smooth), "0",
    N_ ("S_mooth"), N_ ("Sigma of a Gaussian blur that is applied first, in pixels"), 0, 50,
    .slider = 10, .decimals = 2 },
  { "gain", TESSERA_PARAM_DOUBLE, offsetof (Settings, gain), "1",
    N_ ("Gain"), N_ ("The gradient is multiplied by this number"), 0, 1000, .slider = 10, .decimals = 2 },
  { "normalize", TESSERA_PARAM_BOOLEAN, offsetof (Settings, normalize), "false",
    N_ ("Normali_ze"), N_ ("Scale the result so that the strongest edge is white, before the gain is applied") },
  { "invert", TESSERA_PARAM_BOOLEAN, offsetof (Settings, invert), "false",
    N_ ("_Invert"), N_ ("Swap dark and light. For lines, swap ink and transparency.") },
  { "low", TESSERA_PARAM_DOUBLE, offsetof (Settings, low), "50",
    N_ ("Lo_w threshold"), N_ ("Gradients up to this value are not lines. White is 255."),
    0, 100000, .when = FOR_LINES, .slider = 500, .decimals = 1 },
  { "high", TESSERA_PARAM_DOUBLE, offsetof (Settings, high), "150",
    N_ ("High threshol_d"), N_ ("Gradients above this value are solid lines. White is 255."),
    0, 100000, .when = FOR_LINES, .slider = 500, .decimals = 1 },
  { "ink", TESSERA_PARAM_COLOR, offsetof (Settings, ink), "#000000",
    N_ ("In_k"), N_ ("The color of the lines"), .when = FOR_LINES },
  TESSERA_VALUES_PARAM (Settings),
  TESSERA_BACKDROP_PARAM (offsetof (Settings, backdrop), .when = FOR_LINES, .follows = "ink"),
  { NULL },
};
/* clang-format on */

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  gboolean        lines    = settings->output >= DRAW_LINE_ART;
  gdouble         planes   = settings->channels == CHANNELS_LUMA ? 1 : 3;

  if (lines && settings->low > settings->high)
    return tessera_fail_reversed ("low", "high", error);

  /* The strongest edge, and the far end of a thin line, may be anywhere. */
  job->plan.footprint
      = (TesseraFootprint){ .local = ! settings->normalize && settings->output != DRAW_THIN_LINES,
                            .cell  = 1,
                            .halo  = 1 + tessera_gaussian_radius (settings->smooth),
                            .wraps = settings->border == TESSERA_BORDER_WRAP };
  job->plan.as_stored = settings->values == TESSERA_VALUES_STORED;
  job->plan.rereads   = settings->normalize && settings->common.target != TESSERA_TARGET_NONE;
  job->plan.needs_hue = settings->output == DRAW_DIRECTION;
  job->plan.work      = tessera_job_pixels (job) * planes * (settings->normalize ? 2 : 1)
                   * (1.5e-9 + 0.2e-9 * tessera_gaussian_radius (settings->smooth));
  if (lines)
    tessera_plan_backdrop (&job->plan, settings->backdrop);
  return TRUE;
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  TesseraGradient gradient
      = { &job->source,
          { weights[settings->operator_], settings->output, .invert = settings->invert } };
  Operator *op = &gradient.args.op;

  if (! job->result.pixels)
    return TRUE;

  /* A direction or a line has room for one gradient only. */
  op->channels = settings->output >= DRAW_DIRECTION ? MIN (settings->channels, CHANNELS_STRONGEST)
                                                    : settings->channels;
  op->black_border  = settings->border == BORDER_BLACK;
  gradient.border   = op->black_border ? TESSERA_BORDER_REPLICATE : settings->border;
  gradient.gaussian = tessera_gaussian_new (
      job->source.device, settings->smooth,
      tessera_source_depth (&job->source) == 32 ? TESSERA_BLUR_FLOATS : TESSERA_BLUR_INTEGERS);

  if (! settings->normalize)
    tessera_gradient_scale (&gradient, settings->gain);
  else if (tessera_gradient_measure (&gradient, 0.35, error))
    tessera_gradient_normalize (&gradient, settings->gain);
  else
    return FALSE;
  tessera_gradient_set_thresholds (&gradient, settings->low, settings->high);
  tessera_job_color_to_samples (job, &settings->ink, gradient.args.ink);

  if (settings->output == DRAW_THIN_LINES)
    return tessera_canny_draw (&gradient, &job->result, error);
  return tessera_gradient_draw (&gradient, &job->result, error);
}

static const TesseraLive live = {
  .name       = "tessera:edges",
  .type_name  = "TesseraEdges",
  .title      = N_ ("Live Edges"),
  .blurb      = N_ ("Show edges or line art, as a filter that can be changed later"),
  .categories = "edge-detect",
  /* GIMP takes a property named "output" for a pad, and cannot show it. */
  .properties = TESSERA_LIST ("draw=output",
                              "operator",
                              "channels",
                              "border",
                              "smooth",
                              "gain",
                              "invert",
                              "low",
                              "high",
                              "ink",
                              "values",
                              "backdrop"),
  .without    = TESSERA_LIST ("thin-lines"),
};

const TesseraFilter tessera_sobel = {
  .name    = "sobel",
  .label   = N_ ("_Sobel Edges..."),
  .title   = N_ ("Sobel Edges"),
  .blurb   = N_ ("Find edges, and draw their strength, their direction or Canny's thin lines"),
  .group   = TESSERA_GROUP_FEATURES,
  .menu    = "Edge-Detect",
  .schema  = { params, sizeof (Settings) },
  .plan    = plan,
  .run     = run,
  .example = "--output line-art --smooth 1.5 --out lines/ a.png b.jpg",
  .zoom    = TESSERA_ZOOM_CLOSE_UP,
  .live    = &live,
  /* This uses wide loads, and both integer and float arithmetic. */
  .self_test = "output=direction gain=0.3",
};
