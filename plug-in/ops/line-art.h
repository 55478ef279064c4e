/* The opacity of line art on the host, where its lines can be followed, measured and drawn. */
#pragma once

#include "ops/labels.h"
#include "ops/plane.h"

/* From this opacity on, a pixel counts as part of a line. */
#define TESSERA_LEAST_LINE 64

/* Places count from its top left corner. */
typedef struct
{
  guint8 *opacity;
  gint    width, height;
} TesseraLineArt;

/* Gives `copy` a shared copy of a plane of bytes, and returns the host's side of that. */
TesseraLineArt tessera_line_art_fetch (const TesseraPlane *plane, TesseraPlane **copy);

static inline gboolean
tessera_line_art_holds (const TesseraLineArt *self, TesseraPoint place)
{
  return place.x >= 0 && place.y >= 0 && place.x < self->width && place.y < self->height;
}

/* Of the pixel that holds a place, or 0 outside. */
static inline gint
tessera_line_art_get (const TesseraLineArt *self, TesseraPoint place)
{
  return tessera_line_art_holds (self, place)
             ? self->opacity[(gsize) place.y * self->width + (gsize) place.x]
             : 0;
}

/* The pixels whose opacity is from `least` up to `most`, all with the label 1. */
TesseraLabels tessera_line_art_list_runs (const TesseraLineArt *self, gint least, gint most);
/* Roughly how wide most lines are, of which those are the runs.  It is 1 if there are none. */
gdouble tessera_runs_find_usual_width (const TesseraLabels *runs);

/* What a stroke is drawn with. */
typedef struct
{
  gdouble width;
  gint    opacity;
} TesseraNib;

/* The median over some of the points, which lie along the middle of a line. */
TesseraNib
tessera_line_art_measure (const TesseraLineArt *self, const TesseraPoint *points, guint n);
/* Moves each point of a thin line to the middle of its opacity, which its pixels only tell roughly.
 */
void
tessera_line_art_centre (const TesseraLineArt *self, TesseraPoint *points, guint n, TesseraNib nib);
/* Draws a cubic Bezier curve, with round ends.  No pixel gets less opaque. */
void
tessera_line_art_draw (const TesseraLineArt *self, const TesseraPoint *controls, TesseraNib nib);
/* Takes the opacity around a curve that has been drawn away, and adds it to that of `to`. */
void tessera_line_art_move (const TesseraLineArt *self,
                            const TesseraPoint   *controls,
                            TesseraNib            nib,
                            const TesseraLineArt *to);

/* A step along an axis is so many in the distances that follow. */
#define TESSERA_DISTANCE_STEP 5

/* How far each pixel is from the nearest whose opacity is from `least` up to `most`.  It is a
 * chamfer distance, which ends at G_MAXUINT16.
 */
guint16 *tessera_line_art_find_distances (const TesseraLineArt *self, gint least, gint most);
