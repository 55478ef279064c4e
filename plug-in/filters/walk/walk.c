/* plug-in-tessera-walk: random walks, the same for a seed on every device. */
#include <math.h>

#include "filters/walk/strokes.h"
#include "job/frames.h"

#define MOST_MOVES 1e11
/* The most pixels that may be looked at to draw all the strokes. */
#define MOST_PIXELS 1e13

typedef TesseraWalkSettings Settings;
typedef TesseraWalkReturns  Returns;

static const TesseraChoice directions[] = {
  [DIRECTIONS_FOUR]  = { "four", N_ ("Four") },
  [DIRECTIONS_EIGHT] = { "eight", N_ ("Eight") },
  [DIRECTIONS_FREE]  = { "free", N_ ("Any") },
  { NULL },
};

static const TesseraChoice starts[] = {
  [TESSERA_START_CENTER] = { "center", N_ ("Center") },
  [TESSERA_START_RANDOM] = { "random", N_ ("Random places") },
  [TESSERA_START_POINT]  = { "point", N_ ("A point") },
  { NULL },
};

static const TesseraChoice edges[] = {
  [EDGE_LEAVE]   = { "leave", N_ ("Continue outside the canvas") },
  [EDGE_WRAP]    = { "wrap", N_ ("Wrap around") },
  [EDGE_REFLECT] = { "reflect", N_ ("Reflect") },
  { NULL },
};

static const TesseraChoice styles[] = {
  [TESSERA_STYLE_SOLID]   = { "solid", N_ ("Solid ink") },
  [TESSERA_STYLE_TIME]    = { "time", N_ ("By time of last visit") },
  [TESSERA_STYLE_DENSITY] = { "density", N_ ("By number of visits") },
  [TESSERA_STYLE_WALKER]  = { "walker", N_ ("By walker") },
  [TESSERA_STYLE_IMAGE]   = { "image", N_ ("The layer's own colors") },
  [TESSERA_STYLE_CARRIED] = { "carried", N_ ("The color at each start") },
  { NULL },
};

static const TesseraChoice guides[] = {
  [GUIDE_NONE] = { "none", N_ ("Nothing") },
  [GUIDE_TONE] = { "tone", N_ ("The picture's tone") },
  [GUIDE_FLOW] = { "flow", N_ ("Its tone and edges") },
  { NULL },
};

#define FOR_GUIDED "guide=tone|flow"

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "steps", TESSERA_PARAM_DOUBLE, offsetof (Settings, steps), "250000",
    N_ ("Steps"), N_ ("The number of steps that each walker takes"), 0, MOST_MOVES, .slider = 1e6 },
  { "walkers", TESSERA_PARAM_INT, offsetof (Settings, walkers), "1",
    N_ ("_Walkers"), N_ ("The number of walkers"), 1, 1e8, .slider = 1e6 },
  { "seed", TESSERA_PARAM_INT, offsetof (Settings, seed), "1",
    N_ ("S_eed"), N_ ("The same seed gives the same walk"), 0, G_MAXINT },
  { "directions", TESSERA_PARAM_CHOICE, offsetof (Settings, directions), "four",
    N_ ("_Directions"), N_ ("The directions in which a step may go"), .choices = directions, .advanced = TRUE },
  { "step-length", TESSERA_PARAM_INT, offsetof (Settings, step_length), "1",
    N_ ("Step length"), N_ ("The length of a step, in pixels. Each step is drawn as a line."), 1, 1000, .slider = 20, .advanced = TRUE },
  { "start", TESSERA_PARAM_CHOICE, offsetof (Settings, start), "center",
    N_ ("Start"), N_ ("Where walkers start"), .choices = starts, .advanced = TRUE },
  { "start-x", TESSERA_PARAM_INT, offsetof (Settings, start_x), "0",
    N_ ("Start _x"), N_ ("The distance from the left of the canvas, in pixels"), -1e9, 1e9, .when = "start=point", .advanced = TRUE },
  { "start-y", TESSERA_PARAM_INT, offsetof (Settings, start_y), "0",
    N_ ("Start _y"), N_ ("The distance from the top of the canvas, in pixels"), -1e9, 1e9, .when = "start=point", .advanced = TRUE },
  { "edge", TESSERA_PARAM_CHOICE, offsetof (Settings, edge), "leave",
    N_ ("At the edge"), N_ ("What a walker does at the edge of the canvas"), .choices = edges,
    .when = "guide=none and confine=false", .advanced = TRUE },
  { "style", TESSERA_PARAM_CHOICE, offsetof (Settings, style), "solid",
    N_ ("Color _mode"), N_ ("How visited pixels are colored"), .choices = styles },
  { "ink", TESSERA_PARAM_COLOR, offsetof (Settings, ink), "#000000",
    N_ ("In_k"), N_ ("The color of the walk"), .when = "style=solid|time|density|walker or svg-file!=" },
  { "paper", TESSERA_PARAM_COLOR, offsetof (Settings, paper), "#ffffff",
    N_ ("Paper"), N_ ("The color of the pixels that no walker visited"), .when = "transparent=false or style=time|density|walker" },
  { "transparent", TESSERA_PARAM_BOOLEAN, offsetof (Settings, transparent), "false",
    N_ ("Transparent paper"), N_ ("Make the pixels that no walker visited transparent") },
  { "gradient", TESSERA_PARAM_GRADIENT, offsetof (Settings, gradient), "",
    N_ ("Grad_ient"), N_ ("The name of a GIMP gradient. Without a gradient, the colors run from the paper's to the ink's."),
    .when = "style=time|density|walker" },
  TESSERA_BACKDROP_PARAM (offsetof (Settings, backdrop), .when = "transparent=true", .follows = "transparent"),
  { "turn", TESSERA_PARAM_DOUBLE, offsetof (Settings, turn), "30",
    N_ ("Turn"), N_ ("The maximum angle by which a walker turns left or right in one step, in degrees"), 0, 180,
    .when = "directions=free", .slider = 180, .decimals = 1, .follows = "directions", .advanced = TRUE },
  { "width", TESSERA_PARAM_DOUBLE, offsetof (Settings, width), "1",
    N_ ("Stroke width"), N_ ("The width of a stroke, in pixels"), 0.05, TESSERA_WIDEST_STROKE,
    .when = "pen-width=0", .slider = 20, .decimals = 2, .follows = "step-length" },
  { "opacity", TESSERA_PARAM_DOUBLE, offsetof (Settings, opacity), "100",
    N_ ("Opacity"), N_ ("The opacity of a stroke, in percent. Faint strokes get darker where they overlap."), 0.1, 100,
    .when = "pen-width=0", .slider = 100, .decimals = 1, .follows = "width" },
  { "guide", TESSERA_PARAM_CHOICE, offsetof (Settings, guide), "none",
    N_ ("Guided by"), N_ ("Let the picture guide the walkers. They draw more where it is dark, and can also follow its edges."),
    .choices = guides, .follows = "seed" },
  { "confine", TESSERA_PARAM_BOOLEAN, offsetof (Settings, confine), "false",
    N_ ("Stay inside the shape"), N_ ("Walkers start inside the selection, or on the opaque pixels, and never leave them"),
    .follows = "edge" },
  { "path", TESSERA_PARAM_BOOLEAN, offsetof (Settings, path), "false",
    N_ ("Also make a path"), N_ ("Add the walk to the image's paths"),
    .image_only = TRUE, .effect = TESSERA_EFFECT_PLACE, .advanced = TRUE },
  { "svg-file", TESSERA_PARAM_SIDE_FILE, offsetof (Settings, svg_file), "",
    N_ ("SVG file"), N_ ("An .svg file to write the walk to, for a pen plotter"),
    .endings = TESSERA_LIST (".svg"), .advanced = TRUE },
  { "frames", TESSERA_PARAM_INT, offsetof (Settings, frames), "1",
    N_ ("Frames"), N_ ("The number of frames that show how the walk grows. Each is a layer, or in a batch a numbered file."), 1, 1000,
    .effect = TESSERA_EFFECT_DRAWING, .advanced = TRUE },
  { "relative", TESSERA_PARAM_BOOLEAN, offsetof (Settings, relative), "false",
    N_ ("Scale with the picture"), N_ ("Scale the step length and the width with the picture. The values that you give are those for 1000x1000 pixels."),
    .follows = "opacity", .advanced = TRUE },
  { "lift", TESSERA_PARAM_BOOLEAN, offsetof (Settings, lift), "false",
    N_ ("Lift the pen"), N_ ("A walker stops where the drawing is dark enough already, instead of turning round"),
    .when = FOR_GUIDED, .follows = "guide", .advanced = TRUE },
  { "shading", TESSERA_PARAM_DOUBLE, offsetof (Settings, shading), "100",
    N_ ("Shading"), N_ ("How much of the picture's light parts is left without ink. With 0, everything is covered."), 0, 100,
    .when = FOR_GUIDED, .slider = 100, .advanced = TRUE },
  { "negative", TESSERA_PARAM_BOOLEAN, offsetof (Settings, negative), "false",
    N_ ("Draw the light parts"), N_ ("Draw where the picture is light instead of dark, for light ink on dark paper"),
    .when = FOR_GUIDED, .advanced = TRUE },
  TESSERA_PLOTTER_PARAMS (offsetof (Settings, plotter), "svg-file"),
  { "detail", TESSERA_PARAM_DOUBLE, offsetof (Settings, detail), "50",
    N_ ("Detail"), N_ ("Higher values draw the picture with more and finer strokes"), 0, 100,
    .when = FOR_GUIDED, .slider = 100, .follows = "guide" },
  { "darkness", TESSERA_PARAM_DOUBLE, offsetof (Settings, darkness), "50",
    N_ ("Darkness"), N_ ("Higher values put more ink into the picture's middle tones"), 0, 100,
    .when = FOR_GUIDED, .slider = 100, .follows = "detail" },
  { NULL },
};

static const TesseraParam returns[] = {
  { "end-x", TESSERA_PARAM_DOUBLE, offsetof (Returns, end_x),
    .blurb = N_ ("The x at which the first walker ends, before wrapping or reflecting") },
  { "end-y", TESSERA_PARAM_DOUBLE, offsetof (Returns, end_y),
    .blurb = N_ ("The y at which the first walker ends, before wrapping or reflecting") },
  { "visited", TESSERA_PARAM_DOUBLE, offsetof (Returns, visited),
    .blurb = N_ ("The number of pixels that were drawn") },
  TESSERA_TRAVEL_RETURNS (offsetof (Returns, travel)),
  { NULL },
};
/* clang-format on */

static gboolean
check_limits (const TesseraJob *job, const TesseraPen *pen, gdouble moves, GError **error)
{
  const Settings *settings = tessera_walk_get_settings (job);
  gdouble pixels = (gdouble) pen->steps * settings->walkers * tessera_pen_count_pixels (pen);

  if (settings->steps != floor (settings->steps))
    return tessera_refuse (error, _ ("The number of steps must be a whole number."));
  if (moves > MOST_MOVES)
    return tessera_refuse (
        error, _ ("Steps times walkers times step length is %.0f, and the limit is 1e11."), moves);
  if (settings->walkers > TESSERA_MOST_WALKERS_AT_ONCE
      && (settings->style == TESSERA_STYLE_CARRIED || settings->frames > 1))
    return tessera_refuse (
        error, _ ("With frames, or with style=carried, there may be at most %d walkers."),
        TESSERA_MOST_WALKERS_AT_ONCE);
  if (! pen->plots && pixels > MOST_PIXELS)
    return tessera_fail (
        error, _ ("These strokes would take %.0e pixels to draw, and the limit is 1e13."), pixels);
  return pen->plots || tessera_job_check_pixels (job, TESSERA_LARGEST_PLANE, error);
}

static gboolean
draws_in_color (const TesseraJob *job)
{
  const Settings *settings = tessera_walk_get_settings (job);

  if (! settings->transparent && tessera_color_has_hue (&settings->paper))
    return TRUE;
  for (guint i = 0; i < tessera_walk_get_pens (job)->len; i++)
    if (tessera_color_has_hue (&g_array_index (tessera_walk_get_pens (job), TesseraColor, i)))
      return TRUE;
  if (*settings->gradient && tessera_walk_has_ramp (settings))
    return tessera_ramp_has_hue (job);
  return settings->style < TESSERA_STYLE_IMAGE && tessera_color_has_hue (&settings->ink);
}

static gboolean
plan_walk (TesseraJob *job, GError **error)
{
  const Settings *settings = tessera_walk_get_settings (job);
  TesseraPen      pen      = tessera_pen_of (job);
  gdouble         moves    = settings->steps * settings->walkers * settings->step_length;
  gdouble         steps    = (gdouble) pen.steps * settings->walkers;

  if (! tessera_job_plan_frames (job, settings->frames, error)
      || ! check_limits (job, &pen, moves, error) || ! tessera_trace_plan (job, &pen, error)
      || ! tessera_ramp_plan (job, error))
    return FALSE;
  if (settings->transparent)
    tessera_plan_backdrop (&job->plan, settings->backdrop);
  job->plan.needs_hue   = draws_in_color (job);
  job->plan.fills_range = settings->guide != GUIDE_NONE;
  job->plan.traces      = settings->path;
  job->plan.rereads     = settings->style == TESSERA_STYLE_CARRIED
                      || (settings->style == TESSERA_STYLE_IMAGE && pen.looks_ahead);
  job->plan.work = settings->walkers * 50e-9 + tessera_job_pixels (job) * (pen.plots ? 2e-9 : 6e-9);
  if (pen.plots)
    job->plan.work
        += moves * (tessera_walk_has_ramp (settings) ? 7e-9 : 3.5e-9) * (settings->frames + 1) / 2;
  /* A few walkers that look ahead are slower on a GPU than on one core. */
  else if (! pen.looks_ahead || settings->walkers > 2000)
    job->plan.work += steps * tessera_pen_count_pixels (&pen)
                      * (settings->guide != GUIDE_NONE && settings->lift ? 1e-9 : 3e-9);
  return TRUE;
}

static gboolean
plan (TesseraJob *job, GError **error)
{
  return tessera_walk_plan_pens (job, error) && plan_walk (job, error);
}

static gchar *
summarize (const TesseraReturns *given)
{
  const Returns *self = given;

  return self->travel.lifts > 0 ? tessera_travel_show (&self->travel)
                                : g_strdup_printf (_ ("Pixels visited: %.0f"), self->visited);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  TesseraPen pen;

  tessera_walk_take_settings (job);
  pen                                        = tessera_pen_of (job);
  ((Returns *) job->results.returns)->travel = (TesseraTravel){ -1, -1, -1 };
  job->results.title
      = g_strdup_printf (_ ("Random Walk, seed %d"), tessera_walk_get_settings (job)->seed);
  if (pen.plots)
    return tessera_walk_trace (job, &pen, error) && tessera_walk_plot (job, &pen, error);
  return tessera_walk_draw (job, &pen, error);
}

#define STROKES "directions=free relative=true "
#define HATCHING STROKES "start=random guide=flow lift=true step-length=3 "

/* docs/gallery.py draws each for the manual, and makes its thumbnail for the dialog. */
static const TesseraPreset presets[] = {
  { "portrait", N_ ("Portrait"), HATCHING "walkers=120000 steps=36 turn=20 width=1.1 opacity=70" },
  { "engraving", N_ ("Engraving"),
    HATCHING "walkers=50000 steps=60 turn=12 width=1.8 ink=#16245a paper=#f7f1e1" },
  { "scratchboard", N_ ("Scratchboard"),
    HATCHING
    "walkers=120000 steps=36 turn=20 width=1.3 opacity=75 negative=true ink=#fff8e4 paper=#10161c" },
  { "crayon", N_ ("Crayon"),
    HATCHING "walkers=100000 steps=36 turn=20 width=2 opacity=80 style=image shading=65" },
  { "oil", N_ ("Oil"),
    STROKES
    "start=random guide=flow shading=0 style=carried walkers=60000 steps=8 step-length=4 turn=30 width=6 paper=#6b5b4b" },
  { "straw", N_ ("Straw"),
    STROKES
    "start=random guide=tone lift=true walkers=150000 steps=14 step-length=4 turn=0 width=1 opacity=60 ink=#2a1608 paper=#fbf3df" },
  { "one-line", N_ ("One line"),
    STROKES "guide=tone steps=250000 step-length=6 turn=80 width=0.8" },
  { "filigree", N_ ("Filigree, in a selection or in letters"),
    STROKES
    "start=random confine=true walkers=500 steps=120 step-length=3 turn=35 width=1.2 opacity=70 ink=#ffd47a paper=#14213d" },
  { "dandelion", N_ ("Dandelion"),
    STROKES
    "walkers=2600 steps=110 step-length=4 turn=9 width=0.9 opacity=38 ink=#fff3d6 paper=#0d2b2e" },
  { "ribbons", N_ ("Ribbons"),
    STROKES
    "start=random edge=wrap walkers=160 steps=140 step-length=5 turn=16 width=13 style=walker gradient='Deep Sea' paper=#f4efe2" },
  { "circuit", N_ ("Circuit"),
    "relative=true steps=7000 step-length=20 directions=eight seed=8 edge=wrap width=2.5 ink=#102a54 paper=#f7f1e1" },
  { "embers", N_ ("Embers"),
    "relative=true style=density steps=3000000 seed=3 edge=wrap gradient=Incandescent paper=#000000" },
  { NULL },
};

const TesseraFilter tessera_walk = {
  .name      = "walk",
  .label     = N_ ("Random _Walk..."),
  .title     = N_ ("Random Walk"),
  .blurb     = N_ ("Draw portraits, scribbles and plotter art with random walkers"),
  .group     = TESSERA_GROUP_DRAW,
  .menu      = "Render",
  .schema    = { params, sizeof (Settings) },
  .returns   = { returns, sizeof (Returns) },
  .plan      = plan,
  .run       = run,
  .summarize = summarize,
  .example
  = "--preset portrait --page A4 --pen-width 0.3 --svg-file .svg --out drawings/ photo.jpg",
  .trial   = "steps=300 walkers=7",
  .presets = presets,
};
