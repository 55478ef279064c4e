/* Line art as vectors: a path for GIMP, and an SVG file. */
#include "filters/ink/ink.h"

#include <string.h>

#include "files/svg.h"
#include "job/plot-order.h"
#include "ops/contours.h"
#include "ops/curve-fit.h"
#include "ops/label-sets.h"
#include "ops/points.h"
#include "ops/solids.h"

/* An area is hatched if it is as broad as so many usual lines, which count as at least this part of
 * the picture's side.  If they are wider than the other part, there are only areas and no lines.
 */
#define SOLID_IN_WIDTHS 4
#define FINE_LINE (1.0 / 400)
#define WIDEST_LINE (1.0 / 25)
/* In pixels.  A finer pen would hatch an area with more lines than the picture can tell apart. */
#define FINEST_HATCHING 0.1
#define COLOR_SAMPLES 16

typedef struct
{
  const TesseraJob     *job;
  const TesseraLineArt *art;
  const TesseraBitmap  *painted;
  const GArray         *pens;
  gdouble               pen;    /* its width in pixels, or 0 */
  TesseraLabels         shapes; /* these two are for outlines in their own colours */
  TesseraColor         *colors;
  TesseraPolylines      lines;
} Tracer;

static const TesseraInkSettings *
get_settings (const TesseraJob *job)
{
  return job->settings;
}

static gboolean
asks_for_plot (const TesseraInkSettings *settings)
{
  return *settings->svg_file || tessera_plotter_get_given (&settings->plotter);
}

gboolean
tessera_lines_are_traced (const TesseraInkSettings *settings)
{
  return settings->path || asks_for_plot (settings);
}

gboolean
tessera_lines_plan_trace (TesseraJob *job, GError **error)
{
  const TesseraInkSettings *settings = job->settings;

  job->plan.traces    = settings->path;
  job->plan.data      = tessera_pens_parse (settings->plotter.pens, error);
  job->plan.free_data = (GDestroyNotify) g_array_unref;
  return job->plan.data
         && tessera_sheet_lay_out (&(TesseraSheet){ 0 }, &settings->plotter, job, error);
}

TesseraColor
tessera_lines_get_ink (const TesseraJob *job)
{
  return tessera_pens_find_nearest (job->plan.data, &get_settings (job)->ink);
}

/* The sum's alpha adds up the weights. */
static void
add_color (const Tracer *self, TesseraPoint place, TesseraColor *sum)
{
  gint    depth = self->painted->surface.format.depth;
  gsize   first;
  gdouble weight;

  if (! tessera_line_art_holds (self->art, place))
    return;
  first  = 4 * ((gsize) place.y * self->art->width + (gsize) place.x);
  weight = tessera_get_fraction (self->painted->pixels, depth, first + 3);
  for (gint c = 0; c < 4; c++)
    sum->rgba[c]
        += weight * (c < 3 ? tessera_get_fraction (self->painted->pixels, depth, first + c) : 1);
}

static TesseraColor
choose_color (const Tracer *self, TesseraColor sum)
{
  TesseraColor color = get_settings (self->job)->ink;

  if (sum.rgba[3] > 0)
    {
      for (gint c = 0; c < 4; c++)
        sum.rgba[c] = round (255 * sum.rgba[c] / sum.rgba[3]) / 255;
      color = tessera_encoding_to_srgb (&self->job->source.encoding, &sum);
    }
  return tessera_pens_find_nearest (self->pens, &color);
}

/* Returns the line, whose places still count from the area's corner. */
static TesseraPolyline *
add_curves (Tracer *self, const GArray *points, gboolean is_closed, const TesseraColor *color)
{
  g_autoptr (GArray) chain = tessera_curves_fit (points, is_closed);

  tessera_polylines_begin (&self->lines, g_array_index (chain, TesseraPoint, 0), color);
  for (guint i = 1; i < chain->len; i++)
    tessera_polylines_extend (&self->lines, g_array_index (chain, TesseraPoint, i));
  return tessera_polylines_get (&self->lines, self->lines.lines->len - 1);
}

static void
add_stroke (const GArray *points, gboolean is_closed, TesseraNib nib, gpointer data)
{
  Tracer          *self  = data;
  TesseraColor     color = { 0 };
  TesseraPolyline *line;

  for (guint i = 0; self->painted && i < COLOR_SAMPLES; i++)
    add_color (
        self,
        g_array_index (points, TesseraPoint, (2 * i + 1) * (gsize) points->len / COLOR_SAMPLES / 2),
        &color);
  color = choose_color (self, color);
  line  = add_curves (self, points, is_closed, &color);
  if (self->pen == 0)
    line->width = nib.width, line->opacity = nib.opacity / 255.0;
}

static void
trace_centres (Tracer *self, gint level)
{
  gdouble                side  = tessera_source_get_side (&self->job->source);
  gsize                  n     = (gsize) self->art->width * self->art->height;
  g_autofree guint8     *copy  = g_memdup2 (self->art->opacity, n);
  TesseraLineArt         rest  = { copy, self->art->width, self->art->height };
  g_auto (TesseraLabels) runs  = tessera_line_art_list_runs (&rest, level, 255);
  gdouble                usual = tessera_runs_find_usual_width (&runs);
  gdouble width = fmax (fmax (usual > WIDEST_LINE * side ? 0 : usual, FINE_LINE * side), 2);
  gdouble solid = fmax (SOLID_IN_WIDTHS * width, 3 * self->pen);

  self->lines.kind = TESSERA_LINES_CURVED;
  tessera_solids_hatch (&rest, level, solid / 2,
                        self->pen > 0 ? fmax (self->pen, FINEST_HATCHING) : width, add_stroke,
                        self);
  tessera_labels_clear (&runs);
  runs = tessera_line_art_list_runs (&rest, level, 255);
  tessera_centre_strokes_visit (&rest, &runs, add_stroke, self);
}

static void
add_outline (GArray *points, TesseraPoint inside, gpointer data)
{
  Tracer *self = data;
  guint32 shape
      = self->painted ? tessera_labels_get (&self->shapes, (gint) inside.x, (gint) inside.y) : 0;
  TesseraColor color = choose_color (self, self->colors[shape]);

  add_curves (self, points, TRUE, &color);
}

static gint
by_color (gconstpointer one, gconstpointer other)
{
  const gdouble *a = ((const TesseraPolyline *) one)->color.rgba,
                *b = ((const TesseraPolyline *) other)->color.rgba;
  gint c           = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;

  return (a[c] > b[c]) - (a[c] < b[c]);
}

static void
trace_outlines (Tracer *self, gint level)
{
  if (self->painted)
    {
      self->shapes = tessera_line_art_list_runs (self->art, level, 255);
      tessera_labels_connect (&self->shapes, TRUE);
    }
  self->colors = g_new0 (TesseraColor, self->shapes.pieces + 1);
  for (guint32 i = 1; i < self->shapes.end; i++)
    for (gint x = self->shapes.runs[i].left; x < self->shapes.runs[i].right; x++)
      add_color (self, (TesseraPoint){ x, self->shapes.runs[i].y },
                 &self->colors[self->shapes.labels[i]]);
  self->lines.kind = TESSERA_LINES_FILLED;
  tessera_contours_visit (self->art, level, add_outline, self);
  /* That brings each shape together with its holes. */
  if (self->lines.lines)
    g_array_sort (self->lines.lines, by_color);
  tessera_labels_clear (&self->shapes);
  g_free (self->colors);
}

/* Lines that share a pixel add up, or hatching would show stripes.  The pieces of one line must
 * not, so each line is first drawn apart.
 */
static void
draw_with_pen (const Tracer *self)
{
  gsize              n     = (gsize) self->art->width * self->art->height;
  g_autofree guint8 *blank = g_malloc0 (n);
  TesseraLineArt     apart = { blank, self->art->width, self->art->height };
  TesseraNib         nib   = { self->pen, 255 };

  memset (self->art->opacity, 0, n);
  for (guint i = 0; self->lines.lines && i < self->lines.lines->len; i++)
    {
      const TesseraPolyline *line   = tessera_polylines_get (&self->lines, i);
      const TesseraPoint    *points = tessera_polylines_get_points (&self->lines, i);

      for (guint k = 0; k + 1 < line->length; k += 3)
        tessera_line_art_draw (&apart, points + k, nib);
      for (guint k = 0; k + 1 < line->length; k += 3)
        tessera_line_art_move (&apart, points + k, nib, self->art);
    }
}

static void
move_to_source (const Tracer *self)
{
  const TesseraRect *area = &self->job->source.area;

  for (guint i = 0; self->lines.points && i < self->lines.points->len; i++)
    {
      TesseraPoint *point = &g_array_index (self->lines.points, TesseraPoint, i);

      *point = (TesseraPoint){ area->x + point->x, area->y + point->y };
    }
}

static gboolean
write_svg (const Tracer *self, TesseraJob *job, const TesseraSheet *page, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  TesseraOutputFile        *file     = tessera_job_open_side_file (job, settings->svg_file, error);
  TesseraSvgStyle           style    = { *page,
                            self->pen > 0 ? self->pen : 1,
                                         1,
                                         tessera_lines_get_ink (job),
                                         .has_layers = self->pens->len > 0,
                                         .fills = self->lines.kind == TESSERA_LINES_FILLED && self->pen == 0 };

  return file && tessera_svg_write (file, &style, &self->lines, error);
}

static gboolean
hand_over (Tracer *self, TesseraJob *job, const TesseraSheet *page, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  guint                     anchors  = self->lines.points ? self->lines.points->len / 3 : 0;

  if (settings->path && anchors > TESSERA_MOST_PATH_POINTS)
    return tessera_fail (
        error,
        _ ("The path would have %u points, and the limit is %d. Remove specks, or write an SVG file."),
        anchors, TESSERA_MOST_PATH_POINTS);
  if (settings->path)
    job->results.path = tessera_polylines_copy (&self->lines);
  if (! asks_for_plot (settings))
    return TRUE;
  tessera_polylines_order (&self->lines, self->pens);
  *(TesseraTravel *) job->results.returns = tessera_travel_measure (&self->lines, page);
  return ! *settings->svg_file || write_svg (self, job, page, error);
}

gboolean
tessera_lines_trace (TesseraJob           *job,
                     const TesseraLineArt *art,
                     const TesseraBitmap  *painted,
                     GError              **error)
{
  const TesseraInkSettings *settings = job->settings;
  Tracer                    self     = { job, art, painted, job->plan.data };
  /* Pencil is seldom half opaque, so it is traced from a lower level. */
  gdouble pressure
      = settings->source == TESSERA_SOURCE_DRAWING ? settings->lifting.pressure / 100 : 0;
  TesseraSheet page;
  gboolean     success;

  tessera_sheet_lay_out (&page, &settings->plotter, job, NULL);
  self.pen = fmin (settings->plotter.pen_width / sqrt (page.pixel.x * page.pixel.y),
                   tessera_source_get_side (&job->source));
  if (settings->trace == TESSERA_TRACE_OUTLINE)
    trace_outlines (&self, (gint) (128 - 64 * pressure));
  else
    trace_centres (&self, (gint) (96 - 48 * pressure));
  if (self.pen > 0)
    draw_with_pen (&self);
  move_to_source (&self);
  success = tessera_source_check (&job->source, 0.5, error) && hand_over (&self, job, &page, error);
  tessera_polylines_clear (&self.lines);
  return success;
}
