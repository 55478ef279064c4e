#include "job/plotter.h"

#include <math.h>

#include "job/shown-cells.h"
#include "ops/points.h"

#define MM_PER_INCH (10 * TESSERA_CM_PER_INCH)
#define LONGEST_PAGE 100000
#define MOST_PENS 64
#define DIGITS_SHOWN 3
/* A curve is measured as so many straight pieces. */
#define PIECES 16

static const struct
{
  const gchar *name;
  gdouble      width, height;
} papers[]
    = { { "A0", 841, 1189 }, { "A1", 594, 841 }, { "A2", 420, 594 },        { "A3", 297, 420 },
        { "A4", 210, 297 },  { "A5", 148, 210 }, { "letter", 215.9, 279.4 } };

const gchar *
tessera_plotter_get_given (const TesseraPlotterSettings *self)
{
  return *self->page ? "page" : self->pen_width > 0 ? "pen-width" : *self->pens ? "pens" : NULL;
}

static gboolean
parse_paper (TesseraSheet *self, const gchar *text, GError **error)
{
  g_auto (GStrv) sides
      = g_regex_split_simple ("^\\s*(\\d+(?:\\.\\d+)?) ?x ?(\\d+(?:\\.\\d+)?) ?(?:mm)?\\s*$", text,
                              G_REGEX_CASELESS | G_REGEX_RAW, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (papers); i++)
    if (g_ascii_strcasecmp (text, papers[i].name) == 0)
      *self = (TesseraSheet){ papers[i].width, papers[i].height };
  if (g_strv_length (sides) > 2)
    *self = (TesseraSheet){ g_ascii_strtod (sides[1], NULL), g_ascii_strtod (sides[2], NULL) };
  return (fmin (self->width, self->height) > 0 && fmax (self->width, self->height) <= LONGEST_PAGE)
         || tessera_refuse (
             error,
             _ ("'%s' is not a paper size. Give A5 to A0, letter, or the sides in mm, as in 300x400."),
             text);
}

gboolean
tessera_sheet_lay_out (TesseraSheet                 *self,
                       const TesseraPlotterSettings *settings,
                       const TesseraJob             *job,
                       GError                      **error)
{
  /* A plan may have no pixels yet. */
  const TesseraRect *layer = job->source.pixels ? &job->source.pixels->bounds : &job->source.area;
  gdouble            x_ppi, y_ppi, width, height, zoom;

  tessera_job_get_resolution (job, &x_ppi, &y_ppi);
  width  = layer->width * MM_PER_INCH / x_ppi;
  height = layer->height * MM_PER_INCH / y_ppi;
  *self  = *settings->page ? (TesseraSheet){ 0 } : (TesseraSheet){ width, height };
  if (*settings->page && ! parse_paper (self, settings->page, error))
    return FALSE;
  if ((width - height) * (self->width - self->height) < 0)
    *self = (TesseraSheet){ self->height, self->width };
  zoom = *settings->page ? fmin ((self->width - 2 * settings->margin) / width,
                                 (self->height - 2 * settings->margin) / height)
                         : 1;
  self->corner
      = (TesseraPoint){ (self->width - zoom * width) / 2, (self->height - zoom * height) / 2 };
  self->pixel = (TesseraPoint){ zoom * MM_PER_INCH / x_ppi, zoom * MM_PER_INCH / y_ppi };
  return zoom > 0
         || tessera_refuse (error, _ ("A margin of %g mm leaves no room on the page '%s'."),
                            settings->margin, settings->page);
}

GArray *
tessera_pens_parse (const gchar *text, GError **error)
{
  /* A colour such as rgb(1, 2, 3) has spaces and commas of its own. */
  g_auto (GStrv)     words = g_regex_split_simple ("[\\s,;]+(?![^(]*\\))", text, G_REGEX_RAW, 0);
  g_autoptr (GArray) pens  = g_array_new (FALSE, FALSE, sizeof (TesseraColor));

  for (GStrv word = words; *word; word++)
    {
      TesseraColor color, nearest;

      if (! **word)
        continue;
      if (! tessera_color_parse (*word, &color))
        {
          tessera_refuse (
              error,
              _ ("'%s' is not a color. Write the pens as names or codes, as in: black #c03010"),
              *word);
          return NULL;
        }
      nearest = tessera_pens_find_nearest (pens, &color);
      if (pens->len == 0 || ! tessera_color_equal (&nearest, &color))
        g_array_append_val (pens, color);
      if (pens->len > MOST_PENS)
        {
          tessera_refuse (error, _ ("There may be at most %d pens."), MOST_PENS);
          return NULL;
        }
    }
  return g_steal_pointer (&pens);
}

TesseraColor
tessera_pens_find_nearest (const GArray *pens, const TesseraColor *color)
{
  /* The eye tells greens apart best. */
  static const gdouble weights[] = { 3, 4, 2 };
  TesseraColor         nearest   = *color;
  gdouble              least     = INFINITY;

  for (guint i = 0; i < pens->len; i++)
    {
      const TesseraColor *pen = &g_array_index (pens, TesseraColor, i);
      gdouble             sum = 0;

      for (gint c = 0; c < 3; c++)
        sum += weights[c] * (pen->rgba[c] - color->rgba[c]) * (pen->rgba[c] - color->rgba[c]);
      nearest = sum < least ? *pen : nearest;
      least   = fmin (sum, least);
    }
  return nearest;
}

static gdouble
measure_in_mm (TesseraPoint from, TesseraPoint to, const TesseraSheet *page)
{
  return tessera_points_distance ((TesseraPoint){ from.x * page->pixel.x, from.y * page->pixel.y },
                                  (TesseraPoint){ to.x * page->pixel.x, to.y * page->pixel.y });
}

TesseraTravel
tessera_travel_measure (const TesseraPolylines *lines, const TesseraSheet *page)
{
  TesseraTravel travel = { .lifts = lines->lines ? lines->lines->len : 0 };
  TesseraPoint  pen    = { 0 };

  for (guint i = 0; lines->lines && i < lines->lines->len; i++)
    {
      const TesseraPolyline *line        = tessera_polylines_get (lines, i);
      const TesseraPoint    *points      = tessera_polylines_get_points (lines, i);
      gboolean               is_straight = lines->kind == TESSERA_LINES_STRAIGHT;

      travel.pen_up += i > 0 ? measure_in_mm (pen, *points, page) : 0;
      pen = *points;
      for (guint k = 0; k + 1 < line->length; k += is_straight ? 1 : 3)
        for (gint piece = is_straight ? PIECES : 1; piece <= PIECES; piece++)
          {
            TesseraPoint next
                = is_straight ? points[k + 1]
                              : tessera_bezier_get_point (points + k, (gdouble) piece / PIECES);

            travel.pen_down += measure_in_mm (pen, next, page);
            pen = next;
          }
    }
  return travel;
}

gchar *
tessera_travel_show (const TesseraTravel *self)
{
  g_autofree gchar *down = tessera_number_show (self->pen_down / 1000, DIGITS_SHOWN),
                   *up   = tessera_number_show (self->pen_up / 1000, DIGITS_SHOWN);

  return g_strdup_printf (_ ("Pen down: %s m. Pen up: %s m. Strokes: %.0f"), down, up, self->lifts);
}
