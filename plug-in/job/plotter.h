/* The page and the pens of a pen plotter.  docs/plotting.md defines them. */
#pragma once

#include "job/job.h"
#include "job/polylines.h"

typedef struct
{
  gchar  *page;
  gdouble margin, pen_width;
  gchar  *pens;
} TesseraPlotterSettings;

/* clang-format off */
#define TESSERA_PLOTTER_PARAMS(at, previous)                                                         \
  { "page", TESSERA_PARAM_STRING, (at) + offsetof (TesseraPlotterSettings, page), "",                \
    N_ ("Page"), N_ ("The plotter's paper: A5 to A0, letter, or WIDTHxHEIGHT in mm. The drawing is fitted to it."), \
    .follows = (previous), .hint = N_ ("such as A4; empty for the print size"), .advanced = TRUE, .is_plotter = TRUE },         \
  { "margin", TESSERA_PARAM_DOUBLE, (at) + offsetof (TesseraPlotterSettings, margin), "10",          \
    N_ ("Margin in mm"), N_ ("The minimum distance between the drawing and each edge of the page"), 0, 1000,     \
    .when = "page!=", .follows = "page", .decimals = 1, .advanced = TRUE, .is_plotter = TRUE },                          \
  { "pen-width", TESSERA_PARAM_DOUBLE, (at) + offsetof (TesseraPlotterSettings, pen_width), "0",     \
    N_ ("Pen in mm"), N_ ("The width of the plotter's pen. The drawing is then made for this pen, with opaque strokes. With 0, no pen is assumed."), 0, 100, \
    .follows = "margin", .slider = 2, .decimals = 2, .advanced = TRUE, .is_plotter = TRUE },                             \
  { "pens", TESSERA_PARAM_STRING, (at) + offsetof (TesseraPlotterSettings, pens), "",                \
    N_ ("Pen colors"), N_ ("The colors of your pens. Each stroke takes the nearest color, and each pen gets a layer in the SVG file."), \
    .follows = "pen-width", .hint = N_ ("such as black #c03010"), .advanced = TRUE, .is_plotter = TRUE }
/* clang-format on */

/* The name of the first that is given of the page, the pen's width and the pens; or NULL. */
const gchar *tessera_plotter_get_given (const TesseraPlotterSettings *self);

/* Where the layer lies on the paper, in mm. */
typedef struct
{
  gdouble      width, height;
  TesseraPoint corner; /* the layer's top left */
  TesseraPoint pixel;  /* the sides of one */
} TesseraSheet;

gboolean tessera_sheet_lay_out (TesseraSheet                 *self,
                                const TesseraPlotterSettings *settings,
                                const TesseraJob             *job,
                                GError                      **error);

/* Returns the TesseraColor, each of them once, or NULL on an error. */
GArray *tessera_pens_parse (const gchar *text, GError **error);
/* Without any pens, it is the colour itself. */
TesseraColor tessera_pens_find_nearest (const GArray *pens, const TesseraColor *color);

/* What it takes to plot some lines in their order.  The lengths are in mm. */
typedef struct
{
  gdouble pen_down, pen_up, lifts;
} TesseraTravel;

TesseraTravel tessera_travel_measure (const TesseraPolylines *lines, const TesseraSheet *page);
gchar        *tessera_travel_show (const TesseraTravel *self);

/* clang-format off */
#define TESSERA_TRAVEL_RETURNS(at)                                                        \
  { "pen-down", TESSERA_PARAM_DOUBLE, (at) + offsetof (TesseraTravel, pen_down),          \
    .blurb = N_ ("The length that a plotter draws, in mm. It is -1 without an SVG file, a page or a pen.") }, \
  { "pen-up", TESSERA_PARAM_DOUBLE, (at) + offsetof (TesseraTravel, pen_up),              \
    .blurb = N_ ("The length that the plotter travels between the strokes, in mm, or -1") },       \
  { "lifts", TESSERA_PARAM_DOUBLE, (at) + offsetof (TesseraTravel, lifts),                \
    .blurb = N_ ("How often the plotter lifts the pen, or -1") }
/* clang-format on */
