/* The settings of a random walk, and what plotted and drawn walks share. */
#pragma once

#include "job/plotter.h"
#include "kernels/walk/guide.h"
#include "kernels/walk/walk.h"
#include "ops/plane.h"
#include "ops/source.h"

typedef enum
{
  TESSERA_START_CENTER,
  TESSERA_START_RANDOM,
  TESSERA_START_POINT
} TesseraStart;

typedef enum
{
  TESSERA_STYLE_SOLID,
  TESSERA_STYLE_TIME,
  TESSERA_STYLE_DENSITY,
  TESSERA_STYLE_WALKER,
  TESSERA_STYLE_IMAGE,
  TESSERA_STYLE_CARRIED
} TesseraWalkStyle;

typedef struct
{
  TesseraCommon common;
  gdouble       steps;
  gint          walkers, seed, directions, step_length, start, start_x, start_y, edge, style;
  TesseraColor  ink, paper;
  gboolean      transparent;
  gchar        *gradient;
  gint          backdrop;
  gdouble       turn, width, opacity;
  gint          guide;
  gboolean      confine, path;
  gchar        *svg_file;
  gint          frames;
  gboolean      relative, lift;
  gdouble       shading;
  gboolean      negative;

  TesseraPlotterSettings plotter;
  gdouble                detail, darkness;
} TesseraWalkSettings;

/* The job's plan.data. */
typedef struct
{
  TesseraWalkSettings settings; /* with the opacity, the style and the ink that the pens allow,
                                 * and with as many strokes as the detail and the darkness need */
  GArray *pens;                 /* TesseraColor */
  GArray *ramp;                 /* the samples of the gradient that is named, or NULL */
} TesseraWalkPlan;

/* How many times as fine as usual `detail` makes the strokes, from a half to 2. */
gdouble tessera_walk_get_fineness (const TesseraWalkSettings *settings);

/* It is the first step of a plan. */
gboolean tessera_walk_plan_pens (TesseraJob *job, GError **error);
/* Copies the job's settings into its plan.  A run must do that again, since the copy borrows their
 * texts, and a front end may have changed a file's name meanwhile.
 */
void         tessera_walk_take_settings (const TesseraJob *job);
TesseraSheet tessera_walk_get_page (const TesseraJob *job);

static inline const TesseraWalkSettings *
tessera_walk_get_settings (const TesseraJob *job)
{
  return &((const TesseraWalkPlan *) job->plan.data)->settings;
}

static inline const GArray *
tessera_walk_get_pens (const TesseraJob *job)
{
  return ((const TesseraWalkPlan *) job->plan.data)->pens;
}

/* What a walk returns. */
typedef struct
{
  gdouble       end_x, end_y, visited;
  TesseraTravel travel;
} TesseraWalkReturns;

#define TESSERA_WIDEST_STROKE 500
#define TESSERA_LONGEST_STEP 1000

typedef struct
{
  TrailArgs trail; /* but for a chunk's own members */
  gint64    steps; /* in the list, for each walker */
  gdouble   length, width;
  gboolean  looks_ahead; /* it is guided or confined, so that each step depends on the one before */
  gboolean  plots;       /* it marks whole pixels of the lattice, and draws no strokes */
} TesseraPen;

/* The job need only have its pens planned, and its area. */
TesseraPen tessera_pen_of (const TesseraJob *job);
/* The pixels that are looked at to draw one step. */
gdouble tessera_pen_count_pixels (const TesseraPen *pen);

gboolean tessera_walk_has_ramp (const TesseraWalkSettings *settings);
/* Fetches the gradient that the settings name, if they do, into the plan's data. */
gboolean tessera_ramp_plan (TesseraJob *job, GError **error);
/* Its RAMP_SIZE samples for the job's picture, laid over the paper unless that is transparent. */
TesseraBuffer *tessera_ramp_new (const TesseraJob *job);
/* The sRGB colour at a place from 0 to 1, over the paper. */
TesseraColor tessera_ramp_get_color (const TesseraJob *job, gdouble place);
gboolean     tessera_ramp_has_hue (const TesseraJob *job);

/* Counts each byte by how far it is above `floor`, into `*sampler`, which is made if it is NULL. */
ByteSums tessera_sampler_fill (TesseraBuffer **sampler, const TesseraPlane *plane, gint floor);

/* The pixels that confine a walk: those that are selected and opaque.  It starts zeroed. */
typedef struct
{
  TesseraPlane  *inside;
  TesseraPlane  *room;    /* where the middle of a stroke may be, for all of it to lie inside */
  TesseraBuffer *sampler; /* of the room */
} TesseraConfines;

/* Leaves it zeroed if the walk is not confined. */
gboolean tessera_confines_read (TesseraConfines  *self,
                                TesseraJob       *job,
                                const TesseraPen *pen,
                                GError          **error);

/* `walk` has all but the batch's own members.  `end` is where walker 0 stops. */
gboolean tessera_walkers_run (const TesseraSource *source,
                              const WalkArgs      *walk,
                              gint64               steps,
                              gint                 walkers,
                              TesseraBitmap       *marks,
                              gdouble              share,
                              Place               *end,
                              GError             **error);

/* Fills in the job's returns, and paints its result and its frames. */
gboolean tessera_walk_plot (TesseraJob *job, const TesseraPen *pen, GError **error);

/* Fills in the job's returns, paints its result and its frames, and gives it its lines. */
gboolean tessera_walk_draw (TesseraJob *job, const TesseraPen *pen, GError **error);
/* Only the lines, for a walk that is plotted. */
gboolean tessera_walk_trace (TesseraJob *job, const TesseraPen *pen, GError **error);
