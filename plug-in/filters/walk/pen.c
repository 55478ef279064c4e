/* A walk's settings in the pixels of its canvas. */
#include "filters/walk/walk.h"

#include <math.h>

static gdouble
find_width (const TesseraJob *job, gdouble unit)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  TesseraPoint               pixel    = tessera_walk_get_page (job).pixel;

  return settings->plotter.pen_width > 0 ? settings->plotter.pen_width / sqrt (pixel.x * pixel.y)
                                         : settings->width * unit;
}

TesseraPen
tessera_pen_of (const TesseraJob *job)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  gboolean                   lattice  = settings->directions != DIRECTIONS_FREE,
           at_point                   = settings->start == TESSERA_START_POINT;
  gdouble unit = (settings->relative ? sqrt (tessera_job_pixels (job)) / 1000 : 1)
                 / tessera_walk_get_fineness (settings);
  gdouble    length = MIN (settings->step_length * unit, TESSERA_LONGEST_STEP);
  TesseraPen pen    = { .length      = lattice ? MAX (round (length), 1) : length,
                        .width       = MIN (find_width (job, unit), TESSERA_WIDEST_STROKE),
                        .looks_ahead = settings->guide != GUIDE_NONE || settings->confine };

  pen.plots = lattice && ! pen.looks_ahead && ! settings->relative && settings->width == 1
              && settings->plotter.pen_width == 0 && settings->opacity == 100
              && settings->style != TESSERA_STYLE_CARRIED;
  pen.trail = (TrailArgs){
    .seed         = settings->seed,
    .directions   = settings->directions,
    .edge         = pen.looks_ahead ? EDGE_LEAVE : settings->edge,
    .parts        = 1,
    .turn         = (gint) round (settings->turn * FULL_TURN / 360),
    .random_start = settings->start == TESSERA_START_RANDOM,
    .start_x      = at_point ? settings->start_x : job->source.area.width / 2,
    .start_y      = at_point ? settings->start_y : job->source.area.height / 2,
    .width        = job->source.area.width,
    .height       = job->source.area.height,
  };
  /* A step of the lattice that meets the edge turns round part of the way along, so it is
   * listed pixel by pixel.
   */
  if (lattice && pen.trail.edge == EDGE_REFLECT)
    pen.trail.parts = (gint) pen.length;
  pen.length /= pen.trail.parts;
  pen.steps        = (gint64) settings->steps * pen.trail.parts;
  pen.trail.length = (gint) MAX (round (ldexp (pen.length, PLACE_BITS)), 1);
  return pen;
}

gdouble
tessera_pen_count_pixels (const TesseraPen *pen)
{
  gdouble pixels = (pen->length + pen->width + 1) * (pen->width + 8);

  /* On a small canvas that wraps, a stroke is tried once for each copy that its bounds meet. */
  return pen->trail.edge == EDGE_WRAP
             ? pixels
                   + pow (pen->length + pen->width, 2) / pen->trail.width / pen->trail.height * 20
             : pixels;
}
