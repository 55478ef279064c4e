/* The need is kept on a plane whose cells are about as wide as a stroke, so a walk that is scaled
 * with its picture is the same at any size.
 */
#include "filters/walk/strokes.h"

#include <math.h>

#include "ops/blur.h"
#include "ops/flow.h"
#include "ops/resize.h"
#include "ops/tone.h"

/* The most cells along the side of the picture. */
#define MOST_CELLS 800

/* A lifting pen's walkers go in this many rounds. */
#define ROUNDS_OF_STROKES 32
/* Other walks have as many rounds as take about that many cells in all, within these limits. */
#define CELLS_IN_ALL_ROUNDS 3e7
#define FEWEST_ROUNDS 32
#define MOST_ROUNDS 600
#define CROWD 5000

/* So many go side by side at least, which keeps a GPU of some use. */
#define FEWEST_WALKERS 64

static TesseraPlane *
find_flow (const TesseraPlane *tone, gdouble sigma)
{
  g_auto (TesseraField) fine   = tessera_plane_find_tensor (tone, 2 * sigma);
  g_auto (TesseraField) coarse = { tessera_plane_blur (fine.x, 10 * sigma, COMBINE_SUM),
                                   tessera_plane_blur (fine.y, 10 * sigma, COMBINE_SUM) };

  return tessera_plane_compute (
      &tessera_kernel_need_flow, &(NeedArgs){ 0 }, 4,
      TESSERA_PLANES ([BUFFER_IN] = fine.x, [BUFFER_A] = fine.y, [BUFFER_B] = coarse.x,
                      [BUFFER_C] = coarse.y, [BUFFER_OUT] = tessera_floats_like (tone)));
}

static void
find_wanted (TesseraGuide *self, const TesseraPlane *tone, const TesseraConfines *confines)
{
  g_autoptr (TesseraPlane) blurred = tessera_plane_blur (tone, 3 * self->sigma, COMBINE_SUM);
  g_autoptr (TesseraPlane) inside
      = confines->inside ? tessera_plane_resize (confines->inside, tone->width, tone->height,
                                                 TESSERA_RESIZE_LINEAR, TESSERA_PLANE_BYTES)
                         : NULL;
  gdouble ends[2];

  /* A dull picture is stretched, but an even grey stays grey. */
  tessera_plane_find_levels (tone, (gdouble[]){ 0.01, 0.98 }, ends, 2);
  self->tone.black = (gfloat) MIN (ends[0], 0.2 * (ends[1] - ends[0]));
  self->tone.per_range
      = (gfloat) (1 / (MAX (ends[1], 255 - 0.5 * (ends[1] - ends[0])) - self->tone.black));
  self->tone.confined = inside != NULL;
  self->wanted        = tessera_floats_like (tone);
  tessera_plane_compute (&tessera_kernel_need_wanted, &self->tone, 3,
                         TESSERA_PLANES ([BUFFER_IN] = tone, [BUFFER_A] = blurred,
                                         [BUFFER_B] = inside, [BUFFER_OUT] = self->wanted));
}

/* Returns its sum, in cells of black. */
static gdouble
find_need (TesseraGuide *self, guint64 *above_floor)
{
  g_autoptr (TesseraPlane) sharp = tessera_bytes_like (self->wanted);
  ByteSums                 sums;

  tessera_plane_compute (&tessera_kernel_need_left, &self->tone, 2,
                         TESSERA_PLANES ([BUFFER_IN] = self->wanted, [BUFFER_A] = self->drawn.ink,
                                         [BUFFER_OUT] = sharp));
  tessera_buffer_replace (&self->need, tessera_plane_blur (sharp, self->sigma, COMBINE_SUM));
  sums         = tessera_sampler_fill (&self->sampler, self->need, self->args.floor);
  *above_floor = sums.above_floor;
  return ((gdouble) sums.all - (gdouble) NO_NEED * sharp->width * sharp->height) / FULL_NEED;
}

/* Walkers that do not lift the pen have a fixed amount of ink.  It is spread over the rounds, so
 * that no round draws more than the picture needs.
 */
static void
plan_rounds (TesseraGuide *self, gint walkers, gint64 steps)
{
  guint64 unused;
  gdouble needed = MAX (find_need (self, &unused), 1) / self->ink_a_step,
          all    = (gdouble) walkers * (gdouble) steps;
  gdouble rounds = CLAMP (CELLS_IN_ALL_ROUNDS / self->args.width / self->args.height, FEWEST_ROUNDS,
                          MOST_ROUNDS);
  /* A crowd is steered by where its walkers start, which takes few rounds. */
  rounds = walkers > CROWD ? FEWEST_ROUNDS : rounds;

  gdouble each = MIN (all, 2 * needed) / rounds;

  self->last_round = 5 * (gint) rounds;
  self->tone.gain  = (gfloat) CLAMP (needed / MAX (all, 1), 1, 1e6);
  self->walkers    = (gint) MIN (MAX (each / (gdouble) MAX (steps, 1), FEWEST_WALKERS), walkers);
  self->steps      = (gint64) MAX (ceil (each / self->walkers), 1);
}

gboolean
tessera_guide_init (TesseraGuide          *self,
                    TesseraJob            *job,
                    const TesseraPen      *pen,
                    const TesseraConfines *confines,
                    GError               **error)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  g_autoptr (TesseraPlane)   tone     = tessera_tone_read (&job->source, TONE_LUMA, 0.1, error);
  gdouble                    cell     = MAX (MAX (sqrt (tessera_job_pixels (job)) / MOST_CELLS, 1),
                                             MAX (0.6 * pen->width, settings->lift ? 0 : 0.4 * pen->length));
  gdouble                    line     = pen->width / cell * settings->opacity / 100;

  if (! tone)
    return FALSE;
  tessera_buffer_replace (&tone,
                          tessera_plane_resize (tone, (gint) ceil (tone->width / cell),
                                                (gint) ceil (tone->height / cell),
                                                TESSERA_RESIZE_LINEAR, TESSERA_PLANE_SHARED));
  tessera_strokes_init_ink (&self->drawn, job, pen, tone->width, tone->height, FALSE);
  /* The heavier a stroke, the wider the patch of grey that it stands for. */
  self->sigma      = CLAMP (2.2 * line, 1, 3);
  self->ink_a_step = line * pen->length / cell;
  self->tone       = (NeedArgs){ .shading   = (gfloat) (settings->shading / 100),
                                 .negative  = settings->negative,
                                 .gain      = 1,
                                 .darkening = (gfloat) (settings->darkness / 50 - 1) };
  self->args       = (GuideArgs){ .lifts  = settings->lift,
                                  .width  = tone->width,
                                  .height = tone->height,
                                  .zoom_x = self->drawn.args.zoom_x,
                                  .zoom_y = self->drawn.args.zoom_y,
                                  .floor  = NO_NEED };
  find_wanted (self, tone, confines);
  if (settings->guide == GUIDE_FLOW)
    self->flow = find_flow (tone, 1.3);

  if (! settings->lift)
    {
      plan_rounds (self, settings->walkers, pen->steps);
      return TRUE;
    }
  /* A stroke brings the drawing nearer to the picture only where the need is more than about half
   * of what the stroke adds once it is blurred.
   */
  self->args.floor += (gint) (FULL_NEED * 0.4 * line / (sqrt (2 * G_PI) * self->sigma));
  self->walkers = TESSERA_DIVIDE_UP (settings->walkers, ROUNDS_OF_STROKES);
  self->steps   = MAX (pen->steps, 1);
  return TRUE;
}

gboolean
tessera_guide_begin_round (TesseraGuide *self)
{
  guint64 above_floor;
  gdouble need = find_need (self, &above_floor);
  /* Strokes get shorter as the gaps do. */
  gdouble steps = 3 + (gdouble) MIN (self->steps, 100) * pow (0.88, self->round);

  self->round++;
  if (! self->args.lifts)
    return (need > 0 || self->round == 1) && self->round <= self->last_round;
  /* Too many at once would crowd into the same gaps. */
  self->args.least_need = (guint64) (3.0 * FULL_NEED * self->walkers * steps * self->ink_a_step);
  return above_floor > 0 || self->round == 1;
}
