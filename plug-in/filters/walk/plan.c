/* What a plotter's pens, the detail and the darkness make of a walk's settings. */
#include "filters/walk/walk.h"

#include <math.h>

static void
free_plan (gpointer data)
{
  TesseraWalkPlan *self = data;

  g_clear_pointer (&self->pens, g_array_unref);
  g_clear_pointer (&self->ramp, g_array_unref);
  g_free (self);
}

gdouble
tessera_walk_get_fineness (const TesseraWalkSettings *settings)
{
  gdouble more = 1 + fabs (settings->detail - 50) / 50;

  return settings->guide == GUIDE_NONE ? 1 : settings->detail < 50 ? 1 / more : more;
}

/* Finer strokes cover less of the paper each, and a darker drawing has more to be covered. */
static void
add_strokes (TesseraWalkSettings *settings)
{
  gdouble fineness = tessera_walk_get_fineness (settings),
          more     = fineness * fineness * fmax (0.5 + settings->darkness / 100, 1);

  if (settings->start == TESSERA_START_RANDOM)
    settings->walkers = (gint) ceil (settings->walkers * more);
  else if (more != 1)
    settings->steps = ceil (settings->steps * more);
}

void
tessera_walk_take_settings (const TesseraJob *job)
{
  TesseraWalkPlan     *self     = job->plan.data;
  TesseraWalkSettings *settings = &self->settings;

  *settings = *(const TesseraWalkSettings *) job->settings;
  if (settings->guide != GUIDE_NONE)
    add_strokes (settings);
  if (settings->plotter.pen_width > 0)
    settings->opacity = 100;
  /* A pen cannot change its colour along a stroke. */
  if (self->pens->len > 0 && settings->style == TESSERA_STYLE_IMAGE)
    settings->style = TESSERA_STYLE_CARRIED;
  if (settings->style != TESSERA_STYLE_WALKER)
    settings->ink = tessera_pens_find_nearest (self->pens, &settings->ink);
}

gboolean
tessera_walk_plan_pens (TesseraJob *job, GError **error)
{
  const TesseraPlotterSettings *plotter = &((const TesseraWalkSettings *) job->settings)->plotter;
  TesseraWalkPlan              *self    = g_new0 (TesseraWalkPlan, 1);

  job->plan.data      = self;
  job->plan.free_data = free_plan;
  self->pens          = tessera_pens_parse (plotter->pens, error);
  if (! self->pens || ! tessera_sheet_lay_out (&(TesseraSheet){ 0 }, plotter, job, error))
    return FALSE;
  tessera_walk_take_settings (job);
  return TRUE;
}

TesseraSheet
tessera_walk_get_page (const TesseraJob *job)
{
  TesseraSheet page;

  tessera_sheet_lay_out (&page, &tessera_walk_get_settings (job)->plotter, job, NULL);
  return page;
}
