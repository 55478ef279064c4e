/* Lines are found on a grid whose size follows from `detail` and not from the picture's, so that a
 * photograph gives the same drawing at any resolution.  Only their edges are drawn at full size.
 */
#include "filters/ink/photo.h"

#include <math.h>

#include "filters/ink/pieces.h"
#include "kernels/ink/photo.h"

/* Cells along the side of the picture at the usual detail, and the most for each pixel. */
#define CELLS 950
#define MOST_ZOOM 2

/* The narrower of the Gaussians, in cells.  Other lengths are multiples of it. */
#define SIGMA 1.4

/* In cells. */
#define WIDEST_SPOT 24

#define LONGEST_SWEEP 16

typedef struct
{
  gint   radius;
  gfloat weights[LONGEST_SWEEP + 1];
} Sweep;

/* Adds a Gaussian whose weights sum to `gain`. */
static void
add_gaussian (Sweep *sweep, gdouble sigma, gdouble gain)
{
  gdouble sum = 0;

  for (gint k = -sweep->radius; k <= sweep->radius; k++)
    sum += exp (-0.5 * pow (k / sigma, 2));
  for (gint k = 0; k <= sweep->radius; k++)
    sweep->weights[k] += (gfloat) (gain * exp (-0.5 * pow (k / sigma, 2)) / sum);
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

static TesseraGrid *
sum_by_flow (const TesseraKernel *kernel,
             const TesseraGrid   *grid,
             const TesseraField  *flow,
             Sweep                sweep,
             SweepArgs            args)
{
  g_autoptr (TesseraGrid) weights
      = tessera_grid_new_table (grid->buffer->device, sweep.weights, sweep.radius + 1);
  TesseraGrid *out = tessera_grid_new_like (grid, TESSERA_GRID_FLOATS);

  args.radius = sweep.radius;
  tessera_grid_launch (
      kernel, &args, 12 * sweep.radius,
      TESSERA_GRIDS ([BUFFER_IN] = grid, [BUFFER_A] = flow->x, [BUFFER_B] = flow->y,
                     [BUFFER_C] = weights, [BUFFER_OUT] = out));
  return out;
}

/* Returns the tone, from 0 to 1.  Its contrast is stretched, though not so far that the noise of a
 * fog would be drawn as lines.
 */
static TesseraGrid *
read_tone (TesseraJob *job, gdouble zoom, GError **error)
{
  gint                    channel = ((const TesseraInkSettings *) job->settings)->channel;
  g_autoptr (TesseraGrid) tone
      = tessera_grid_read_tone (job, channel == TONE_LUMA ? TONE_DEEP : channel, 0.3, error);
  TesseraGrid *out;
  gdouble      ends[2], range;

  if (! tone)
    return NULL;
  tessera_grid_replace (&tone, tessera_grid_resize (tone, (gint) ceil (tone->width * zoom),
                                                    (gint) ceil (tone->height * zoom),
                                                    TESSERA_RESIZE_CUBIC, TESSERA_GRID_SHARED));
  tessera_grid_find_levels (tone, (gdouble[]){ 0.005, 0.995 }, ends, 2);
  range = MAX (ends[1] - ends[0], 128);
  out   = tessera_grid_new_like (tone, TESSERA_GRID_FLOATS);
  tessera_grid_launch (&tessera_kernel_photo_stretch,
                       &(StretchArgs){ (gfloat) MAX (ends[1] - range, 0), (gfloat) (1 / range) }, 1,
                       TESSERA_GRIDS ([BUFFER_IN] = tone, [BUFFER_OUT] = out));
  return out;
}

/* Flattens grain and fine texture, and keeps edges. */
static void
calm (TesseraGrid **tone)
{
  g_auto (TesseraField) flow = tessera_grid_find_flow (*tone, 3 * SIGMA);

  tessera_grid_replace (tone, sum_by_flow (&tessera_kernel_photo_sweep, *tone, &flow,
                                           gaussian (2 * SIGMA),
                                           (SweepArgs){ .across = TRUE, .per_range = 1 / 0.28f }));
  tessera_grid_replace (tone,
                        sum_by_flow (&tessera_kernel_photo_sweep, *tone, &flow,
                                     gaussian (2 * SIGMA), (SweepArgs){ .per_range = 1 / 0.42f }));
}

static TesseraGrid *
judge (const TesseraInkSettings *settings, const TesseraGrid *response, const TesseraGrid *tone)
{
  g_autoptr (TesseraGrid) blurred = tessera_grid_blur (tone, 4 * SIGMA, COMBINE_SUM);
  g_autoptr (TesseraGrid) busy    = tessera_grid_blur (response, 12 * SIGMA, COMBINE_SUM_OF_SIZES);
  g_autoptr (TesseraGrid) closed  = tessera_grid_close (tone, WIDEST_SPOT / 2, 0);
  TesseraGrid            *levels  = tessera_grid_new_like (tone, TESSERA_GRID_FLOATS);
  JudgeArgs               args = { (gfloat) exp2 ((42 - settings->strength) / 40), 1.1f, 5 * SIGMA,
                                   (gfloat) (settings->blacks / 200) };

  tessera_grid_launch (
      &tessera_kernel_photo_judge, &args, 10,
      TESSERA_GRIDS ([BUFFER_IN] = response, [BUFFER_A] = blurred, [BUFFER_B] = busy,
                     [BUFFER_C] = tone, [BUFFER_PLANE] = closed, [BUFFER_OUT] = levels));
  return levels;
}

static TesseraGrid *
find_levels (const TesseraInkSettings *settings, const TesseraGrid *tone)
{
  g_auto (TesseraField)   flow = tessera_grid_find_flow (tone, 3 * SIGMA);
  g_autoptr (TesseraGrid) grid
      = sum_by_flow (&tessera_kernel_photo_sweep, tone, &flow, difference_of_gaussians (),
                     (SweepArgs){ .across = TRUE });

  tessera_grid_replace (&grid, sum_by_flow (&tessera_kernel_photo_follow, grid, &flow,
                                            gaussian (3.5 * SIGMA), (SweepArgs){ 0 }));
  tessera_grid_replace (&grid, judge (settings, grid, tone));
  return sum_by_flow (&tessera_kernel_photo_follow, grid, &flow, gaussian (1.5 * SIGMA),
                      (SweepArgs){ 0 });
}

/* A line has to be long or bold. */
static TesseraGrid *
drop_scraps (TesseraJob *job, const TesseraGrid *levels, gdouble zoom, GError **error)
{
  g_autoptr (TesseraGrid) bytes = tessera_grid_new_like (levels, TESSERA_GRID_BYTES);
  g_autoptr (TesseraGrid) votes = tessera_grid_new_like (levels, TESSERA_GRID_BYTES);
  PiecesArgs              limits
      = { .least_votes = (gint) (25 * SIGMA * SIGMA * LEVEL_SCALE),
          .speck       = (gint) (((const TesseraInkSettings *) job->settings)->despeckle * zoom),
          .fringe      = 4 };

  tessera_grid_launch (
      &tessera_kernel_photo_vote, &(JudgeArgs){ 0 }, 1,
      TESSERA_GRIDS ([BUFFER_IN] = levels, [BUFFER_OUT] = bytes, [BUFFER_B] = votes));
  return tessera_pieces_keep (job, votes, bytes, limits, NULL, error);
}

/* A picture that is smaller than the grid is drawn at the grid's size, and then reduced. */
static TesseraGrid *
outline (const TesseraJob *job, const TesseraGrid *levels)
{
  gint width   = MAX (job->area.width, levels->width),
       height  = MAX (job->area.height, levels->height);
  gdouble edge = MAX (((const TesseraInkSettings *) job->settings)->softness / 50, 0.01);
  g_autoptr (TesseraGrid) rows = tessera_grid_resize_rows (
      levels, width, (gdouble) levels->width / width, TESSERA_RESIZE_CUBIC);
  TesseraGrid *opacity = tessera_grid_new (job->device, width, height, TESSERA_GRID_BYTES);

  tessera_grid_launch (&tessera_kernel_photo_outline,
                       &(OutlineArgs){ (gfloat) levels->height / (gfloat) height,
                                       (gfloat) (1 / (1.2 * edge * MAX (edge, 1))) },
                       12, TESSERA_GRIDS ([BUFFER_IN] = rows, [BUFFER_OUT] = opacity));
  if (width > job->area.width || height > job->area.height)
    tessera_grid_replace (&opacity, tessera_grid_resize (opacity, job->area.width, job->area.height,
                                                         TESSERA_RESIZE_CUBIC, TESSERA_GRID_BYTES));
  return opacity;
}

TesseraGrid *
tessera_photo_draw (TesseraJob *job, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  gdouble zoom = MIN (CELLS / tessera_job_side (job), MOST_ZOOM) * exp2 (settings->detail / 50 - 1);
  g_autoptr (TesseraGrid) grid = read_tone (job, zoom, error);

  if (! grid)
    return NULL;
  calm (&grid);
  if (! tessera_job_check (job, 0.2, error))
    return NULL;
  tessera_grid_replace (&grid, find_levels (settings, grid));
  tessera_grid_replace (&grid, drop_scraps (job, grid, zoom, error));
  return grid ? outline (job, grid) : NULL;
}
