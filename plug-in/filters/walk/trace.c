/* A walk as lines: for a path in GIMP, and for an SVG file. */
#include "filters/walk/strokes.h"

#include <math.h>
#include <string.h>

#include "files/svg.h"
#include "job/plot-order.h"

#define MOST_SVG_POINTS 10000000

static gboolean
check_points (gdouble points, gint most, const gchar *name, GError **error)
{
  return points <= most
         || tessera_refuse (
             error,
             _ ("This walk has up to %.0f points, and the limit for %s is %d. Use fewer walkers or steps, or less detail."),
             points, name, most);
}

/* The name of a setting that asks for a plot, or NULL. */
static const gchar *
asks_for_plot (const TesseraWalkSettings *settings)
{
  return *settings->svg_file ? "svg-file" : tessera_plotter_get_given (&settings->plotter);
}

gboolean
tessera_trace_plan (const TesseraJob *job, const TesseraPen *pen, GError **error)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  /* A step that is longer than the canvas wraps several times, and each is a new line. */
  gdouble wraps  = pen->trail.edge == EDGE_WRAP ? floor (pen->length / job->source.area.width)
                                                     + floor (pen->length / job->source.area.height)
                                                : 0;
  gdouble points = settings->walkers * ((gdouble) pen->steps * (1 + 2 * wraps) + 1);
  /* Guided walkers may stop early, so a path's real points are counted once they have walked. */
  gint for_path = settings->guide != GUIDE_NONE ? MOST_SVG_POINTS : TESSERA_MOST_PATH_POINTS;

  return (! settings->path || check_points (points, for_path, "path", error))
         && (! asks_for_plot (settings)
             || check_points (points, MOST_SVG_POINTS, asks_for_plot (settings), error));
}

void
tessera_trace_init (TesseraTrace *self, const TesseraJob *job, const TesseraPen *pen)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);

  if (! asks_for_plot (settings) && ! (settings->path && job->takes_path))
    return;
  self->row   = pen->steps + 1;
  self->steps = g_new (Step, self->row * settings->walkers);
  /* A guided walk may end before it has listed them all. */
  for (gint64 i = 0; i < self->row * settings->walkers; i++)
    self->steps[i].dx = NO_STEP;
}

void
tessera_trace_take (TesseraTrace *self, const TesseraChunk *chunk)
{
  const TrailArgs *args = &chunk->args;
  gsize            row  = args->steps + 1;
  const Step      *steps
      = self->steps ? tessera_buffer_download (chunk->steps, sizeof (Step) * row * args->walkers)
                    : NULL;

  for (gint i = 0; steps && i < args->walkers; i++)
    memcpy (self->steps + (args->first_walker + i) * self->row + args->first_step, steps + i * row,
            sizeof (Step) * row);
}

typedef struct
{
  TesseraPolylines  *lines;
  const TesseraRect *canvas;
  TesseraColor       color;
  gboolean           is_down; /* the last line ends where the pen is */
} Plotter;

/* Narrows the part of a step, from 0 to 1, to what lies on the canvas along one axis. */
static void
clip (gdouble start, gdouble by, gint size, gdouble part[2])
{
  if (by == 0 && (start < 0 || start >= size))
    part[1] = -1;
  if (by == 0)
    return;
  part[0] = MAX (part[0], ((by > 0 ? 0 : size) - start) / by);
  part[1] = MIN (part[1], ((by > 0 ? size : 0) - start) / by);
}

static TesseraPoint
point_at (const Plotter *self, const gdouble start[2], const gdouble by[2], gdouble part)
{
  return (TesseraPoint){ self->canvas->x + CLAMP (start[0] + part * by[0], 0, self->canvas->width),
                         self->canvas->y
                             + CLAMP (start[1] + part * by[1], 0, self->canvas->height) };
}

/* Draws what lies on the canvas, since a plotter must stay on its paper. */
static void
plot_part (Plotter *self, const gdouble start[2], const gdouble by[2])
{
  gdouble  part[2] = { 0, 1 };
  gboolean moves   = by[0] != 0 || by[1] != 0;

  clip (start[0], by[0], self->canvas->width, part);
  clip (start[1], by[1], self->canvas->height, part);
  if (part[0] < part[1] && (! self->is_down || part[0] > 0))
    tessera_polylines_begin (self->lines, point_at (self, start, by, part[0]), &self->color);
  if (part[0] < part[1] && moves)
    tessera_polylines_extend (self->lines, point_at (self, start, by, part[1]));
  self->is_down = part[0] < part[1] && part[1] == 1;
}

/* A wrapped step is drawn on each copy of the canvas that it crosses, in their order. */
static void
plot_step (Plotter *self, const Step *step, gboolean wraps)
{
  gdouble by[2] = { ldexp (step->dx, -PLACE_BITS), ldexp (step->dy, -PLACE_BITS) };
  gdouble start[2]
      = { ldexp (step->x, -PLACE_BITS) + 0.5 - by[0], ldexp (step->y, -PLACE_BITS) + 0.5 - by[1] };
  gdouble sizes[2] = { self->canvas->width, self->canvas->height };

  for (gint axis = 0; wraps && axis < 2; axis++)
    start[axis] -= sizes[axis] * floor (start[axis] / sizes[axis]);
  /* On the very edge, the pen may have come from the other side. */
  self->is_down &= ! wraps || (start[0] > 0 && start[1] > 0);
  for (;;)
    {
      gdouble exits[2];
      gint    axis;

      plot_part (self, start, by);
      for (axis = 0; axis < 2; axis++)
        exits[axis]
            = by[axis] == 0 ? 1 : ((by[axis] > 0 ? sizes[axis] : 0) - start[axis]) / by[axis];
      axis = exits[1] < exits[0];
      if (! wraps || exits[axis] >= 1)
        return;
      start[axis] -= copysign (sizes[axis], by[axis]);
      self->is_down = FALSE;
    }
}

TesseraColor
tessera_carried_to_color (guint32 carried)
{
  return (TesseraColor){ { (carried & 255) / 255.0, (carried >> 8 & 255) / 255.0,
                           (carried >> 16 & 255) / 255.0, 1 } };
}

static TesseraColor
color_of (const TesseraJob *job, gint walker, const guint32 *colors)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  TesseraColor               color    = settings->ink;

  if (colors)
    color = tessera_carried_to_color (colors[walker]);
  else if (settings->style == TESSERA_STYLE_WALKER)
    color = tessera_ramp_get_color (job, (walker + 1.0) / settings->walkers);
  return tessera_pens_find_nearest (tessera_walk_get_pens (job), &color);
}

static gboolean
write_svg (TesseraJob *job, const TesseraPen *pen, const TesseraPolylines *lines, GError **error)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  const TesseraColor         white    = { { 1, 1, 1, 1 } };
  TesseraOutputFile         *file     = tessera_job_open_side_file (job, settings->svg_file, error);
  TesseraSvgStyle            style    = {
                  .page       = tessera_walk_get_page (job),
                  .line_width = pen->width,
                  .opacity    = settings->opacity / 100,
                  .ink        = settings->ink,
                  .paper      = settings->transparent || tessera_color_equal (&settings->paper, &white)
                                    ? NULL
                                    : &settings->paper,
                  .has_layers = tessera_walk_get_pens (job)->len > 0,
  };

  if (settings->style == TESSERA_STYLE_TIME || settings->style == TESSERA_STYLE_DENSITY
      || settings->style == TESSERA_STYLE_IMAGE)
    tessera_notices_add (
        &job->notices, GENERAL,
        N_ ("The SVG has the ink's color, since this style changes color along a line."));
  return file && tessera_svg_write (file, &style, lines, error);
}

gboolean
tessera_trace_finish (const TesseraTrace *self,
                      TesseraJob         *job,
                      const TesseraPen   *pen,
                      const guint32      *colors,
                      GError            **error)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  g_auto (TesseraPolylines)  lines    = { 0 };
  TesseraSheet               page     = tessera_walk_get_page (job);

  if (! self->steps)
    return TRUE;
  for (gint walker = 0; walker < settings->walkers; walker++)
    {
      Plotter     plotter = { &lines, &job->source.area, color_of (job, walker, colors) };
      const Step *steps   = self->steps + walker * self->row;

      for (gint64 i = 0; i < self->row && steps[i].dx != NO_STEP; i++)
        plot_step (&plotter, &steps[i], pen->trail.edge == EDGE_WRAP);
    }
  if (settings->path && lines.points
      && ! check_points (lines.points->len, TESSERA_MOST_PATH_POINTS, "path", error))
    return FALSE;
  /* A path keeps the order and the direction in which the walkers went. */
  if (settings->path)
    job->results.path = tessera_polylines_copy (&lines);
  if (! asks_for_plot (settings))
    return TRUE;
  tessera_polylines_order (&lines, tessera_walk_get_pens (job));
  ((TesseraWalkReturns *) job->results.returns)->travel = tessera_travel_measure (&lines, &page);
  return ! *settings->svg_file || write_svg (job, pen, &lines, error);
}
