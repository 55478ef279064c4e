/* plug-in-tessera-walk: random walks, the same for a seed on every device. */
#include <math.h>

#include "filters/walk/walkers.h"
#include "job/backdrop.h"
#include "job/stencil.h"

#define MOST_MOVES 1e11

typedef struct
{
  TesseraCommon common;
  gdouble       steps;
  gint          walkers, seed, directions, step_length, start, start_x, start_y, edge, style;
  TesseraColor  ink, paper;
  gboolean      transparent;
  gchar        *gradient;
  gint          backdrop;
} Settings;

enum
{
  START_CENTER,
  START_RANDOM,
  START_POINT
};

enum
{
  STYLE_SOLID,
  STYLE_TIME,
  STYLE_DENSITY,
  STYLE_WALKER,
  STYLE_IMAGE
};

typedef struct
{
  gdouble end_x, end_y, visited;
} Returns;

static const TesseraChoice directions[] = {
  { "four", N_ ("Four") },
  { "eight", N_ ("Eight") },
  { NULL },
};

static const TesseraChoice starts[] = {
  [START_CENTER] = { "center", N_ ("Center") },
  [START_RANDOM] = { "random", N_ ("Random places") },
  [START_POINT]  = { "point", N_ ("A point") },
  { NULL },
};

static const TesseraChoice edges[] = {
  [EDGE_LEAVE]   = { "leave", N_ ("Walk on unseen") },
  [EDGE_WRAP]    = { "wrap", N_ ("Wrap around") },
  [EDGE_REFLECT] = { "reflect", N_ ("Reflect") },
  { NULL },
};

static const TesseraChoice styles[] = {
  [STYLE_SOLID]   = { "solid", N_ ("Solid ink") },
  [STYLE_TIME]    = { "time", N_ ("By time of last visit") },
  [STYLE_DENSITY] = { "density", N_ ("By number of visits") },
  [STYLE_WALKER]  = { "walker", N_ ("By walker") },
  [STYLE_IMAGE]   = { "image", N_ ("The layer's own colors") },
  { NULL },
};

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "steps", TESSERA_PARAM_DOUBLE, offsetof (Settings, steps), "250000",
    N_ ("Steps"), N_ ("Steps that each walker takes"), 0, MOST_MOVES, .slider = 1e6 },
  { "walkers", TESSERA_PARAM_INT, offsetof (Settings, walkers), "1",
    N_ ("_Walkers"), N_ ("How many walkers there are"), 1, 1e8, .slider = 100 },
  { "seed", TESSERA_PARAM_INT, offsetof (Settings, seed), "1",
    N_ ("S_eed"), N_ ("The same seed gives the same walk"), 0, G_MAXINT },
  { "directions", TESSERA_PARAM_CHOICE, offsetof (Settings, directions), "four",
    N_ ("_Directions"), N_ ("Whether steps may be diagonal"), .choices = directions },
  { "step-length", TESSERA_PARAM_INT, offsetof (Settings, step_length), "1",
    N_ ("Step length"), N_ ("Pixels in a step, which is drawn as a line"), 1, 1000, .slider = 20 },
  { "start", TESSERA_PARAM_CHOICE, offsetof (Settings, start), "center",
    N_ ("Start"), N_ ("Where walkers start"), .choices = starts },
  { "start-x", TESSERA_PARAM_INT, offsetof (Settings, start_x), "0",
    N_ ("Start _x"), N_ ("Pixels from the left of the canvas"), -1e9, 1e9, .when = "start=point" },
  { "start-y", TESSERA_PARAM_INT, offsetof (Settings, start_y), "0",
    N_ ("Start _y"), N_ ("Pixels from the top of the canvas"), -1e9, 1e9, .when = "start=point" },
  { "edge", TESSERA_PARAM_CHOICE, offsetof (Settings, edge), "leave",
    N_ ("At the _border"), N_ ("What a walker does at the edge of the canvas"), .choices = edges },
  { "style", TESSERA_PARAM_CHOICE, offsetof (Settings, style), "solid",
    N_ ("Color _mode"), N_ ("How visited pixels are colored"), .choices = styles },
  { "ink", TESSERA_PARAM_COLOR, offsetof (Settings, ink), "#000000",
    N_ ("In_k"), N_ ("The color of the walk"), .when = "style=solid|time|density|walker" },
  { "paper", TESSERA_PARAM_COLOR, offsetof (Settings, paper), "#ffffff",
    N_ ("Paper"), N_ ("The color of the pixels that nobody visited"), .when = "transparent=false" },
  { "transparent", TESSERA_PARAM_BOOLEAN, offsetof (Settings, transparent), "false",
    N_ ("Transparent backgro_und"), N_ ("Leave the pixels that nobody visited transparent") },
  { "gradient", TESSERA_PARAM_GRADIENT, offsetof (Settings, gradient), "",
    N_ ("Grad_ient"), N_ ("The name of a GIMP gradient; with none, colors run from paper to ink"),
    .when = "style=time|density|walker" },
  TESSERA_BACKDROP_PARAM (offsetof (Settings, backdrop), .when = "transparent=true", .follows = "transparent"),
  { NULL },
};

static const TesseraParam returns[] = {
  { "end-x", TESSERA_PARAM_DOUBLE, offsetof (Returns, end_x),
    .blurb = N_ ("The x at which walker 0 ends, before wrapping or reflecting") },
  { "end-y", TESSERA_PARAM_DOUBLE, offsetof (Returns, end_y),
    .blurb = N_ ("The y at which walker 0 ends, before wrapping or reflecting") },
  { "visited", TESSERA_PARAM_DOUBLE, offsetof (Returns, visited),
    .label = N_ ("Pixels visited"), .blurb = N_ ("Pixels drawn") },
  { NULL },
};
/* clang-format on */

static gdouble
all_moves (const Settings *settings)
{
  return settings->steps * settings->walkers * settings->step_length;
}

static gboolean
has_ramp (const Settings *settings)
{
  return settings->style != STYLE_SOLID && settings->style != STYLE_IMAGE;
}

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;

  if (settings->steps != floor (settings->steps))
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         _ ("The number of steps must be a whole number."));
  if (all_moves (settings) > MOST_MOVES)
    return tessera_fail (
        error, TESSERA_ERROR_ARGUMENT,
        _ ("Steps times walkers times step length is %.0f, and the limit is 1e11."),
        all_moves (settings));

  if (*settings->gradient && has_ramp (settings))
    {
      GArray *samples = g_array_new (FALSE, TRUE, sizeof (TesseraColor));

      job->plan.data      = g_array_set_size (samples, RAMP_SIZE);
      job->plan.free_data = (GDestroyNotify) g_array_unref;
      if (! (job->resources
             && job->resources->sample_gradient (settings->gradient, &settings->ink,
                                                 &settings->paper, samples)))
        return tessera_fail (error, TESSERA_ERROR_ARGUMENT, _ ("There is no gradient named '%s'."),
                             settings->gradient);
    }
  if (settings->transparent)
    tessera_plan_backdrop (&job->plan, settings->backdrop);
  job->plan.work = all_moves (settings) * (has_ramp (settings) ? 7e-9 : 3.5e-9)
                   + settings->walkers * 50e-9 + tessera_job_pixels (job) * 2e-9;
  return TRUE;
}

static WalkArgs
describe_walk (const TesseraJob *job)
{
  const Settings *settings = job->settings;
  gboolean        at_point = settings->start == START_POINT;
  WalkArgs        walk     = {
               .eight        = settings->directions,
               .edge         = settings->edge,
               .long_steps   = settings->step_length > 1,
               .seed         = settings->seed,
               .step_length  = settings->step_length,
               .random_start = settings->start == START_RANDOM,
               .start_x      = at_point ? settings->start_x : job->area.width / 2,
               .start_y      = at_point ? settings->start_y : job->area.height / 2,
               .width        = job->area.width,
               .height       = job->area.height,
  };

  if (settings->style == STYLE_TIME)
    walk.mark = MARK_TIME;
  else if (settings->style == STYLE_WALKER)
    walk.mark = MARK_WALKER;
  else if (settings->style == STYLE_DENSITY)
    walk.mark
        = all_moves (settings) + settings->walkers > G_MAXUINT32 ? MARK_MANY_VISITS : MARK_VISITS;
  while (ldexp (settings->steps * settings->step_length, -walk.time_shift) >= G_MAXUINT32)
    walk.time_shift++;
  return walk;
}

/* A gradient's sample, laid over the paper unless that is transparent. */
static TesseraColor
ramp_color (const TesseraJob *job, gint index, const TesseraColor *ink, const TesseraColor *paper)
{
  const Settings *settings = job->settings;
  const GArray   *samples  = job->plan.data;
  TesseraColor    color    = *ink;

  if (samples)
    color
        = tessera_encoding_convert (&job->encoding, &g_array_index (samples, TesseraColor, index));
  else
    color.rgba[3] = (gdouble) index / (RAMP_SIZE - 1);
  for (gint c = 0; c < 3 && ! settings->transparent; c++)
    color.rgba[c] = paper->rgba[c] + (color.rgba[c] - paper->rgba[c]) * color.rgba[3];
  return color;
}

static TesseraBuffer *
make_ramp (const TesseraJob *job)
{
  const Settings *settings = job->settings;
  gint            depth    = tessera_job_depth (job);
  TesseraColor    ink      = tessera_encoding_convert (&job->encoding, &settings->ink);
  TesseraColor    paper    = tessera_encoding_convert (&job->encoding, &settings->paper);
  TesseraBuffer  *ramp     = tessera_buffer_new (job->device, (gsize) RAMP_SIZE * 4 * depth / 8);

  for (gint i = 0; i < RAMP_SIZE; i++)
    {
      TesseraColor color = ramp_color (job, i, &ink, &paper);

      for (gint c = 0; c < 4; c++)
        {
          gfloat sample = tessera_to_sample (color.rgba[c], depth);

          if (depth == 8)
            ramp->host[i * 4 + c] = (guint8) sample;
          else if (depth == 16)
            ((guint16 *) ramp->host)[i * 4 + c] = (guint16) sample;
          else
            ((gfloat *) ramp->host)[i * 4 + c] = sample;
        }
    }
  tessera_buffer_upload (ramp, ramp->size);
  return ramp;
}

static gboolean
paint (TesseraJob         *job,
       const WalkArgs     *walk,
       const TesseraPlane *plane,
       guint64             most_visits,
       GError            **error)
{
  const Settings           *settings = job->settings;
  g_autoptr (TesseraBuffer) ramp     = has_ramp (settings) ? make_ramp (job) : NULL;
  gdouble     last = floor (ldexp (settings->steps * settings->step_length, -walk->time_shift));
  StencilArgs args = { .fill = FILL_RAMP, .transparent = settings->transparent, .least = 1 };

  tessera_job_paint (job, &settings->ink, args.ink);
  tessera_job_paint (job, settings->transparent ? &settings->ink : &settings->paper, args.paper);
  args.ink[3] = (gfloat) tessera_white (tessera_job_depth (job));

  if (! ramp)
    args.fill = settings->style == STYLE_IMAGE ? FILL_SOURCE : FILL_INK;
  else if (settings->style == STYLE_DENSITY)
    {
      args.fill       = FILL_LOG_RAMP;
      args.ramp_scale = (gfloat) (1 / log2 ((gdouble) MAX (most_visits, 1) + 1));
    }
  else if (settings->style == STYLE_TIME && last > 0)
    {
      args.ramp_scale = (gfloat) (1 / last);
      args.ramp_start = -args.ramp_scale;
    }
  else
    args.ramp_scale = settings->style == STYLE_WALKER ? 1.0f / (gfloat) settings->walkers : 1;
  return tessera_stencil_paint (job, plane, &args, ramp, error);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  WalkArgs        walk     = describe_walk (job);
  TesseraFormat   marks = { walk.mark == MARK_SET ? 8 : 32, walk.mark == MARK_MANY_VISITS ? 2 : 1 };
  g_autoptr (TesseraPlane) plane = tessera_plane_new (&job->area, marks, 1, error);
  gdouble share = all_moves (settings) / (all_moves (settings) + 10 * tessera_job_pixels (job));
  TesseraTotals totals = { 0 };
  Place         end;

  if (! plane
      || ! tessera_walkers_run (job, &walk, (gint64) settings->steps, settings->walkers, plane,
                                share, &end, error)
      || ! tessera_stencil_measure (job, plane, &totals, job->result ? 0.1 : 1, error))
    return FALSE;

  *(Returns *) job->results.returns
      = (Returns){ (gdouble) end.x, (gdouble) end.y, (gdouble) totals.sums[0] };
  job->results.title = g_strdup_printf (_ ("Random Walk, seed %d"), settings->seed);
  return ! job->result || paint (job, &walk, plane, totals.most, error);
}

const TesseraFilter tessera_walk = {
  .name    = "walk",
  .label   = N_ ("Random _Walk..."),
  .title   = N_ ("Random Walk"),
  .blurb   = N_ ("Draw the paths of random walkers"),
  .menu    = "Render",
  .schema  = { params, sizeof (Settings) },
  .returns = { returns, sizeof (Returns) },
  .plan    = plan,
  .run     = run,
};
