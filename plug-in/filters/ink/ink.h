/* The settings of line art, and the stages that make it. */
#pragma once

#include "job/plotter.h"
#include "ops/drawing.h"
#include "ops/line-art.h"

typedef enum
{
  TESSERA_SOURCE_DRAWING,
  TESSERA_SOURCE_PHOTO
} TesseraInkSource;

typedef enum
{
  TESSERA_TRACE_CENTERLINE,
  TESSERA_TRACE_OUTLINE
} TesseraInkTrace;

typedef struct
{
  TesseraCommon          common;
  gint                   source;
  TesseraLifting         lifting;
  gdouble                detail, blacks;
  gdouble                weight;
  gint                   close_gaps;
  TesseraColor           ink;
  gboolean               keep_color;
  gint                   backdrop;
  gboolean               flats, path;
  gchar                 *svg_file;
  gint                   trace;
  TesseraPlotterSettings plotter;
} TesseraInkSettings;

/* Returns the opacity of its lines, as bytes. */
TesseraPlane *tessera_photo_draw (TesseraJob *job, GError **error);

#define TESSERA_WIDEST_GAP 100
#define TESSERA_MOST_WEIGHT 10

/* Adds that many pixels to each side, or takes them away.  It replaces the plane. */
void tessera_lines_change_weight (TesseraPlane **opacity, gdouble weight);

/* `drawing` is zeroed for a photograph. */
gboolean tessera_lines_paint (const TesseraJob     *job,
                              const TesseraSink    *sink,
                              const TesseraPlane   *opacity,
                              const TesseraDrawing *drawing,
                              GError              **error);

/* Whether the settings ask for the lines as vectors. */
gboolean tessera_lines_are_traced (const TesseraInkSettings *settings);
gboolean tessera_lines_plan_trace (TesseraJob *job, GError **error);
/* The ink, or the nearest of the pens. */
TesseraColor tessera_lines_get_ink (const TesseraJob *job);
/* Gives the job its path, its SVG file and its travel.  For a pen's width, `art` becomes what that
 * pen draws.  `painted` is RGBA with the lines' own colours, or NULL for the ink.
 */
gboolean tessera_lines_trace (TesseraJob           *job,
                              const TesseraLineArt *art,
                              const TesseraBitmap  *painted,
                              GError              **error);
