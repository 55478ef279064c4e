/* Lines are found on a plane whose size follows from `detail` and not from the picture's, so that a
 * photograph gives the same drawing at any resolution.  Only their edges are drawn at full size.
 */
#include "filters/ink/ink.h"

#include <math.h>

#include "kernels/ink/photo.h"
#include "ops/flow.h"
#include "ops/histogram.h"
#include "ops/morphology.h"
#include "ops/pieces.h"
#include "ops/resize.h"
#include "ops/tone.h"

/* Cells along the side of the picture at the usual detail, and the most for each pixel. */
#define CELLS 950
#define MOST_ZOOM 2

/* The narrower of the Gaussians, in cells.  Other lengths are multiples of it. */
#define SIGMA 1.4

/* In cells. */
#define WIDEST_SPOT 24

#define LONGEST_SWEEP 16

/* The level of the blacks may rise by so many of these tones. */
#define N_TONES 100
#define MOST_RISE 18

typedef struct
{
  gint   radius;
  gfloat weights[LONGEST_SWEEP + 1];
} Sweep;

/* Adds a Gaussian whose weights sum to `gain`. */
static void
add_gaussian (Sweep *sweep, gdouble sigma, gdouble gain)
{
  g_autofree gdouble *weights = tessera_gaussian_weights (sigma, sweep->radius);

  for (gint k = 0; k <= sweep->radius; k++)
    sweep->weights[k] += (gfloat) (gain * weights[sweep->radius + k]);
}

static Sweep
gaussian (gdouble sigma)
{
  Sweep sweep = { (gint) round (2 * sigma) };

  add_gaussian (&sweep, sigma, 1);
  return sweep;
}

/* It is positive where the middle is darker.  The third Gaussian lets soft edges draw too. */
static Sweep
difference_of_gaussians (void)
{
  Sweep sweep = { (gint) round (7 * SIGMA) };

  add_gaussian (&sweep, SIGMA, -1);
  add_gaussian (&sweep, 1.6 * SIGMA, 0.6);
  add_gaussian (&sweep, 3 * SIGMA, 0.4);
  return sweep;
}

static TesseraPlane *
sum_by_flow (const TesseraKernel *kernel,
             const TesseraPlane  *plane,
             const TesseraField  *flow,
             Sweep                sweep,
             SweepArgs            args)
{
  const TesseraBuffer *weights
      = tessera_buffer_new_from (plane->device, sweep.weights, sizeof sweep.weights);

  args.radius = sweep.radius;
  return tessera_plane_compute (
      kernel, &args, 12 * sweep.radius,
      TESSERA_PLANES ([BUFFER_IN] = plane, [BUFFER_A] = flow->x, [BUFFER_B] = flow->y,
                      [BUFFER_C] = weights, [BUFFER_OUT] = tessera_floats_like (plane)));
}

/* A dark shirt whose tone is just the level of the blacks would be filled in rags.  So the level
 * moves up to where few pixels are, which is where it follows outlines.
 */
static gdouble
choose_blacks (const TesseraPlane *tone, const StretchArgs *stretch, gdouble blacks)
{
  const gfloat    *cells           = tessera_buffer_fetch (tone);
  guint64          counts[N_TONES] = { 0 };
  TesseraHistogram tones           = { counts, N_TONES };
  gint             asked = (gint) (blacks * N_TONES), best = asked;
  gdouble          least = INFINITY;

  for (gsize i = 0; i < (gsize) tone->width * tone->height; i++)
    counts[(gint) CLAMP ((cells[i] - stretch->black) * stretch->per_range * N_TONES, 0,
                         N_TONES - 1)]++;
  for (gint rise = 0; rise <= MIN (asked, MOST_RISE); rise++)
    {
      gdouble cost
          = (gdouble) tessera_histogram_sum (&tones, MAX (asked + rise - 2, 0), asked + rise + 3)
            * (1 + 2.0 * rise / MOST_RISE);

      best  = cost < least ? asked + rise : best;
      least = MIN (cost, least);
    }
  return blacks + (gdouble) (best - asked) / N_TONES;
}

/* Returns the tone, from 0 to 1, and the one below which it is filled with ink.  Its contrast is
 * stretched, though not so far that the noise of a fog would be drawn as lines.
 */
static TesseraPlane *
read_tone (TesseraJob *job, gdouble zoom, gdouble *blacks, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  gint                      channel  = settings->lifting.channel;
  g_autoptr (TesseraPlane)  tone
      = tessera_tone_read (&job->source, channel == TONE_LUMA ? TONE_DEEP : channel, 0.3, error);
  gdouble     ends[2], range;
  StretchArgs stretch;

  if (! tone)
    return NULL;
  tessera_buffer_replace (&tone, tessera_plane_resize (tone, (gint) ceil (tone->width * zoom),
                                                       (gint) ceil (tone->height * zoom),
                                                       TESSERA_RESIZE_CUBIC, TESSERA_PLANE_SHARED));
  tessera_plane_find_levels (tone, (gdouble[]){ 0.005, 0.995 }, ends, 2);
  range   = MAX (ends[1] - ends[0], 128);
  stretch = (StretchArgs){ (gfloat) MAX (ends[1] - range, 0), (gfloat) (1 / range) };
  *blacks = settings->blacks > 0 ? choose_blacks (tone, &stretch, settings->blacks / 200) : 0;
  return tessera_plane_compute (
      &tessera_kernel_photo_stretch, &stretch, 1,
      TESSERA_PLANES ([BUFFER_IN] = tone, [BUFFER_OUT] = tessera_floats_like (tone)));
}

/* Flattens grain and fine texture, and keeps edges. */
static void
calm (TesseraPlane **tone)
{
  g_auto (TesseraField) flow = tessera_plane_find_flow (*tone, 3 * SIGMA);

  tessera_buffer_replace (
      tone, sum_by_flow (&tessera_kernel_photo_sweep, *tone, &flow, gaussian (2 * SIGMA),
                         (SweepArgs){ .across = TRUE, .per_range = 1 / 0.28f }));
  tessera_buffer_replace (tone, sum_by_flow (&tessera_kernel_photo_sweep, *tone, &flow,
                                             gaussian (2 * SIGMA),
                                             (SweepArgs){ .per_range = 1 / 0.42f }));
}

static TesseraPlane *
judge (const TesseraInkSettings *settings,
       gdouble                   blacks,
       const TesseraPlane       *response,
       const TesseraPlane       *tone)
{
  g_autoptr (TesseraPlane) blurred = tessera_plane_blur (tone, 4 * SIGMA, COMBINE_SUM);
  g_autoptr (TesseraPlane) busy
      = tessera_plane_blur (response, 12 * SIGMA, COMBINE_SUM_OF_ABSOLUTES);
  g_autoptr (TesseraPlane) closed = tessera_plane_close (tone, WIDEST_SPOT / 2, 0);

  JudgeArgs args = { (gfloat) exp2 ((42 - settings->lifting.strength) / 40), 1.1f, 5 * SIGMA,
                     (gfloat) blacks };

  return tessera_plane_compute (
      &tessera_kernel_photo_judge, &args, 10,
      TESSERA_PLANES ([BUFFER_IN] = response, [BUFFER_A] = blurred, [BUFFER_B] = busy,
                      [BUFFER_C] = tone, [BUFFER_PLANE] = closed,
                      [BUFFER_OUT] = tessera_floats_like (tone)));
}

static TesseraPlane *
find_levels (const TesseraInkSettings *settings, gdouble blacks, const TesseraPlane *tone)
{
  g_auto (TesseraField)    flow = tessera_plane_find_flow (tone, 3 * SIGMA);
  g_autoptr (TesseraPlane) plane
      = sum_by_flow (&tessera_kernel_photo_sweep, tone, &flow, difference_of_gaussians (),
                     (SweepArgs){ .across = TRUE });

  tessera_buffer_replace (&plane, sum_by_flow (&tessera_kernel_photo_follow, plane, &flow,
                                               gaussian (3.5 * SIGMA), (SweepArgs){ 0 }));
  tessera_buffer_replace (&plane, judge (settings, blacks, plane, tone));
  return sum_by_flow (&tessera_kernel_photo_follow, plane, &flow, gaussian (1.5 * SIGMA),
                      (SweepArgs){ 0 });
}

/* A line has to be long or bold. */
static TesseraPlane *
drop_scraps (TesseraJob *job, const TesseraPlane *levels, gdouble zoom, GError **error)
{
  g_autoptr (TesseraPlane) bytes = tessera_bytes_like (levels);
  g_autoptr (TesseraPlane) votes = tessera_bytes_like (levels);
  TesseraPlane            *kept  = tessera_bytes_like (levels);
  PiecesArgs               limits
      = { .least_votes = (gint) (25 * SIGMA * SIGMA * LEVEL_SCALE),
          .speck  = (gint) (((const TesseraInkSettings *) job->settings)->lifting.despeckle * zoom),
          .fringe = 4 };

  tessera_plane_compute (
      &tessera_kernel_photo_vote, &(JudgeArgs){ 0 }, 1,
      TESSERA_PLANES ([BUFFER_IN] = levels, [BUFFER_OUT] = bytes, [BUFFER_B] = votes));
  return tessera_pieces_keep (votes, bytes, limits, kept, error) ? kept : NULL;
}

/* A picture that is smaller than the plane is drawn at the plane's size, and then reduced. */
static TesseraPlane *
outline (const TesseraJob *job, const TesseraPlane *levels)
{
  gint width   = MAX (job->source.area.width, levels->width),
       height  = MAX (job->source.area.height, levels->height);
  gdouble edge = MAX (((const TesseraInkSettings *) job->settings)->lifting.softness / 50, 0.01);
  g_autoptr (TesseraPlane) rows = tessera_plane_resize_rows (
      levels, width, (gdouble) levels->width / width, TESSERA_RESIZE_CUBIC);
  TesseraPlane *opacity
      = tessera_plane_new (job->source.device, width, height, TESSERA_PLANE_BYTES);

  tessera_plane_compute (&tessera_kernel_photo_outline,
                         &(OutlineArgs){ (gfloat) levels->height / (gfloat) height,
                                         (gfloat) (1 / (1.2 * edge * MAX (edge, 1))) },
                         12, TESSERA_PLANES ([BUFFER_IN] = rows, [BUFFER_OUT] = opacity));
  if (width > job->source.area.width || height > job->source.area.height)
    tessera_buffer_replace (
        &opacity, tessera_plane_resize (opacity, job->source.area.width, job->source.area.height,
                                        TESSERA_RESIZE_CUBIC, TESSERA_PLANE_BYTES));
  return opacity;
}

TesseraPlane *
tessera_photo_draw (TesseraJob *job, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  gdouble                   zoom = MIN (CELLS / tessera_source_get_side (&job->source), MOST_ZOOM)
                 * exp2 (settings->detail / 50 - 1);
  gdouble                  blacks = 0;
  g_autoptr (TesseraPlane) plane  = read_tone (job, zoom, &blacks, error);

  if (! plane)
    return NULL;
  calm (&plane);
  if (! tessera_source_check (&job->source, 0.2, error))
    return NULL;
  tessera_buffer_replace (&plane, find_levels (settings, blacks, plane));
  tessera_buffer_replace (&plane, drop_scraps (job, plane, zoom, error));
  return plane ? outline (job, plane) : NULL;
}
