/* The stages of a walk that is drawn as strokes: guiding, listing, drawing, shading and tracing. */
#pragma once

#include "filters/walk/walk.h"
#include "kernels/walk/stroke.h"

/* Some steps of some walkers, listed on the device. */
typedef struct
{
  TrailArgs      args;
  TesseraBuffer *steps;
} TesseraChunk;

/* It starts zeroed. */
typedef struct
{
  StrokeArgs     args;
  TesseraPlane  *ink, *top, *under;
  TesseraBuffer *weights;
  gdouble        pixels; /* that are looked at for a step */
} TesseraStrokes;

/* For the picture, as the style needs them.  It frees the planes that `self` has. */
void tessera_strokes_init (TesseraStrokes *self, const TesseraJob *job, const TesseraPen *pen);
/* Only the ink, which always builds up, on a plane of another size. */
void tessera_strokes_init_ink (TesseraStrokes   *self,
                               const TesseraJob *job,
                               const TesseraPen *pen,
                               gint              width,
                               gint              height,
                               gboolean          counts_visits);
/* Draws the chunk's steps from `first` up to `end`, which are counted walker after walker. */
void tessera_strokes_draw (TesseraStrokes *self, const TesseraChunk *chunk, gint first, gint end);

/* It starts zeroed. */
typedef struct
{
  GuideArgs      args; /* the members that concern the need */
  TesseraPlane  *need, *flow;
  TesseraBuffer *sampler;
  TesseraStrokes drawn;   /* to be given every step */
  gint           walkers; /* that go together */
  gint64         steps;   /* that they take in a round */

  TesseraPlane *wanted;
  NeedArgs      tone;
  gdouble       sigma, ink_a_step;
  gint          round, last_round;
} TesseraGuide;

gboolean tessera_guide_init (TesseraGuide          *self,
                             TesseraJob            *job,
                             const TesseraPen      *pen,
                             const TesseraConfines *confines,
                             GError               **error);
/* Works out the need for the next round.  Returns FALSE once the picture is dark enough. */
gboolean tessera_guide_begin_round (TesseraGuide *self);

/* With frames, all the walkers of an unguided walk are under way at once. */
#define TESSERA_MOST_WALKERS_AT_ONCE (1 << 22)

typedef struct
{
  const TesseraPen      *pen;
  const TesseraConfines *confines;
  /* An unguided walk's steps are cut into this many equal parts, one for each frame.  All walkers
   * finish a part before any begins the next.
   */
  gint parts;
  gboolean (*take) (const TesseraChunk *chunk, gpointer data, GError **error);
  gpointer data;

  /* Once it has run. */
  gint64  steps;        /* that were listed */
  gdouble end_x, end_y; /* of walker 0 */
} TesseraTrail;

/* The chunks are the same on every device.  It is a stage that is `share` of the rest. */
gboolean tessera_trail_run (TesseraTrail *self, TesseraJob *job, gdouble share, GError **error);

typedef struct
{
  const TesseraStrokes  *strokes;
  const TesseraConfines *confines;
  TesseraBuffer         *carried;  /* a word for each walker, in that style */
  guint64                most_ink; /* of the whole walk, which every frame is coloured by */
} TesseraShader;

/* Counts the selected pixels that have ink, into sum 0 of `totals`.  It is a stage of the job that
 * is `share` of the rest.
 */
gboolean tessera_shader_measure (const TesseraShader *self,
                                 const TesseraSource *source,
                                 TesseraTotals       *totals,
                                 gdouble              share,
                                 GError             **error);
/* Paints the job's result.  `shader` is a TesseraShader. */
gboolean tessera_shader_paint (TesseraJob *job, gpointer shader, GError **error);

/* Fills in the planes, the colours and the job's returns, if an earlier preview had the same walk.
 */
gboolean tessera_shader_recall (TesseraShader *self, TesseraJob *job);
/* Keeps those for the next preview, if the job is one. */
void tessera_shader_remember (const TesseraShader *self, const TesseraJob *job);

/* Every step of a walk, on the host.  It starts zeroed.  g_free () its steps. */
typedef struct
{
  Step  *steps; /* for each walker, its start and then its steps */
  gint64 row;
} TesseraTrace;

/* Fails in a plan if the lines could have more points than their kind allows. */
gboolean tessera_trace_plan (const TesseraJob *job, const TesseraPen *pen, GError **error);

/* Leaves it zeroed if no lines are wanted. */
void tessera_trace_init (TesseraTrace *self, const TesseraJob *job, const TesseraPen *pen);
void tessera_trace_take (TesseraTrace *self, const TesseraChunk *chunk);
/* The colour that a walker carries has red in the lowest byte. */
TesseraColor tessera_carried_to_color (guint32 carried);
/* Gives the job its path, its SVG file and the plotter's travel.  `colors` has the colour that each
 * walker carries, or is NULL.
 */
gboolean tessera_trace_finish (const TesseraTrace *self,
                               TesseraJob         *job,
                               const TesseraPen   *pen,
                               const guint32      *colors,
                               GError            **error);
