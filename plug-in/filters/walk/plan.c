/* What a plotter's pens make of a walk's settings. */
#include "filters/walk/walk.h"

static void
free_plan (gpointer data)
{
  TesseraWalkPlan *self = data;

  g_clear_pointer (&self->pens, g_array_unref);
  g_clear_pointer (&self->ramp, g_array_unref);
  g_free (self);
}

void
tessera_walk_take_settings (const TesseraJob *job)
{
  TesseraWalkPlan     *self     = job->plan.data;
  TesseraWalkSettings *settings = &self->settings;

  *settings = *(const TesseraWalkSettings *) job->settings;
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
  if (! self->pens || ! tessera_page_lay_out (&(TesseraPage){ 0 }, plotter, job, error))
    return FALSE;
  tessera_walk_take_settings (job);
  return TRUE;
}

TesseraPage
tessera_walk_get_page (const TesseraJob *job)
{
  TesseraPage page;

  tessera_page_lay_out (&page, &tessera_walk_get_settings (job)->plotter, job, NULL);
  return page;
}
