/* plug-in-tessera-ink: line art on transparency, from a drawing or a photograph. */
#include <math.h>

#include "filters/ink/ink.h"

static const TesseraChoice sources[] = {
  [TESSERA_SOURCE_DRAWING] = { "drawing", N_ ("A drawing") },
  [TESSERA_SOURCE_PHOTO]   = { "photo", N_ ("A photograph") },
  { NULL },
};

static const TesseraChoice channels[] = {
  [TONE_LUMA]     = { "luma", N_ ("Luma") },
  [TONE_RED]      = { "red", N_ ("Red: red pencil drops out") },
  [TONE_GREEN]    = { "green", N_ ("Green: green pencil drops out") },
  [TONE_BLUE]     = { "blue", N_ ("Blue: blue pencil drops out") },
  [TONE_DARKEST]  = { "darkest", N_ ("Darkest: every color counts") },
  [TONE_LIGHTEST] = { "lightest", N_ ("Lightest: every color drops out") },
  { NULL },
};

#define AT(member) offsetof (TesseraInkSettings, member)
#define FOR_DRAWING "source=drawing"
#define FOR_PHOTO "source=photo"

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "source", TESSERA_PARAM_CHOICE, AT (source), "drawing",
    N_ ("_From"), N_ ("Lift the strokes of a drawing, or draw the lines of a photograph"), .choices = sources },
  { "channel", TESSERA_PARAM_CHOICE, AT (channel), "luma",
    N_ ("Cha_nnel"), N_ ("What counts as dark"), .choices = channels },
  { "strength", TESSERA_PARAM_DOUBLE, AT (strength), "50",
    N_ ("Strength"), N_ ("More keeps fainter lines"), 0, 100, .slider = 100 },
  { "softness", TESSERA_PARAM_DOUBLE, AT (softness), "50",
    N_ ("Softness"), N_ ("How soft the edges of lines are; 0 is hard"), 0, 100, .slider = 100 },
  { "pressure", TESSERA_PARAM_DOUBLE, AT (pressure), "0",
    N_ ("Pressure"), N_ ("How far light strokes stay light; 0 is solid ink, and 100 pencil"), 0, 100,
    .when = FOR_DRAWING, .slider = 100 },
  { "stroke", TESSERA_PARAM_INT, AT (stroke), "0",
    N_ ("Thic_kest stroke"), N_ ("The thickest stroke or black area to keep solid, in pixels; 0 chooses from the picture"),
    0, 100000, .when = FOR_DRAWING, .slider = 500, .advanced = TRUE },
  { "smooth", TESSERA_PARAM_DOUBLE, AT (smooth), "0",
    N_ ("S_mooth"), N_ ("Sigma of a Gaussian blur that is applied first, in pixels"), 0, 20,
    .when = FOR_DRAWING, .slider = 5, .decimals = 2, .advanced = TRUE },
  { "detail", TESSERA_PARAM_DOUBLE, AT (detail), "50",
    N_ ("_Detail"), N_ ("More draws smaller things, with finer lines"), 0, 100,
    .when = FOR_PHOTO, .slider = 100 },
  { "blacks", TESSERA_PARAM_DOUBLE, AT (blacks), "0",
    N_ ("Solid _blacks"), N_ ("How much of the shadows is filled with ink"), 0, 100,
    .when = FOR_PHOTO, .slider = 100 },
  { "despeckle", TESSERA_PARAM_INT, AT (despeckle), "0",
    N_ ("R_emove specks"), N_ ("Marks up to this many pixels across are removed"), 0, 1000, .slider = 30 },
  { "weight", TESSERA_PARAM_DOUBLE, AT (weight), "0",
    N_ ("Line _weight"), N_ ("Pixels added to each side of a line; below 0 it gets thinner, and never breaks"),
    -TESSERA_MOST_WEIGHT, TESSERA_MOST_WEIGHT, .slider = TESSERA_MOST_WEIGHT, .decimals = 1 },
  { "close-gaps", TESSERA_PARAM_INT, AT (close_gaps), "0",
    N_ ("Close gaps"), N_ ("Gaps of up to this many pixels are bridged, so that a bucket fill holds"),
    0, TESSERA_WIDEST_GAP, .slider = 40 },
  { "ink", TESSERA_PARAM_COLOR, AT (ink), "#000000",
    N_ ("_Ink"), N_ ("The color of the lines"), .when = "keep-color=false" },
  { "keep-color", TESSERA_PARAM_BOOLEAN, AT (keep_color), "false",
    N_ ("Keep the colors"), N_ ("Lines have the colors that they have in the picture") },
  TESSERA_BACKDROP_PARAM (AT (backdrop)),
  { NULL },
};
/* clang-format on */

static gboolean
plan (TesseraJob *job, GError **error)
{
  const TesseraInkSettings *settings = job->settings;

  tessera_plan_backdrop (&job->plan, settings->backdrop);
  job->plan.fades_source = job->plan.fills_range = TRUE;
  job->plan.needs_hue = ! settings->keep_color && tessera_color_has_hue (&settings->ink);
  job->plan.rereads   = settings->keep_color || settings->backdrop == BACKDROP_PICTURE;
  job->plan.work      = (settings->source == TESSERA_SOURCE_PHOTO ? 0.5 : 0)
                   + tessera_job_pixels (job) * 1e-9
                         * (12 + (settings->close_gaps ? 8 + settings->close_gaps / 4.0 : 0)
                            + 4 * fabs (settings->weight));
  return tessera_job_check_pixels (job, TESSERA_LARGEST_PLANE, error);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  TesseraDrawing            drawing  = { 0 };
  TesseraPlane             *opacity;

  if (! job->result.pixels)
    return TRUE;
  opacity = settings->source == TESSERA_SOURCE_PHOTO ? tessera_photo_draw (job, error)
                                                     : tessera_drawing_lift (&drawing, job, error);
  if (! opacity || ! tessera_source_check (&job->source, 0.3, error))
    return FALSE;
  if (settings->close_gaps > 0)
    tessera_lines_close_gaps (opacity, settings->close_gaps);
  if (! tessera_source_check (&job->source, 0.1, error))
    return FALSE;
  if (settings->weight != 0)
    tessera_lines_change_weight (&opacity, settings->weight);
  return tessera_lines_paint (job, opacity, &drawing, error);
}

static const TesseraPreset presets[] = {
  { "ink", N_ ("Ink"), "source=drawing" },
  { "pencil", N_ ("Pencil"), "pressure=100" },
  { "blue-pencil", N_ ("Ink over blue pencil"), "channel=blue strength=44" },
  { "ruled-paper", N_ ("Ink on ruled paper"), "channel=lightest strength=10" },
  { "colored-ink", N_ ("Colored ink"), "channel=darkest keep-color=true" },
  { "comic", N_ ("Comic, from a photograph"), "source=photo detail=42 blacks=36" },
  { "fine-pen", N_ ("Fine pen, from a photograph"), "source=photo detail=80 strength=55" },
  { NULL },
};

static const TesseraLive live = {
  .name       = "tessera:line-art",
  .type_name  = "TesseraLineArt",
  .title      = N_ ("Live Line Art"),
  .blurb      = N_ ("Show clean lines, as a filter that can be changed later"),
  .categories = "edge-detect",
  .properties = TESSERA_LIST ("source",
                              "channel",
                              "strength",
                              "softness",
                              "pressure",
                              "stroke",
                              "smooth",
                              "detail",
                              "blacks",
                              "despeckle",
                              "weight",
                              "close-gaps",
                              "ink",
                              "keep-color",
                              "backdrop"),
};

const TesseraFilter tessera_ink = {
  .name  = "ink",
  .label = N_ ("_Line Art..."),
  .title = N_ ("Line Art"),
  .blurb = N_ (
      "Lift the lines off a scan or a pencil sketch for coloring, or trace a photograph as a comic or a stencil"),
  .group   = TESSERA_GROUP_DRAW,
  .menu    = "Artistic",
  .schema  = { params, sizeof (TesseraInkSettings) },
  .plan    = plan,
  .run     = run,
  .example = "--preset pencil --close-gaps 6 --out lines/ scans/",
  .presets = presets,
  .live    = &live,
};
