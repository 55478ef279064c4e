/* The order in which a pen draws lines, and where it begins each. */
#pragma once

#include "job/polylines.h"

/* One line, and the points at which the pen goes down and up.  These count from the line's first.
 * They are the same for a closed curve.
 */
typedef struct
{
  guint line, down, up;
} TesseraStop;

/* The pen can go down at every so many of a line's points: at its two ends, or at each node of a
 * closed curve.
 */
guint       tessera_route_get_step (const TesseraPolylines *lines, guint line);
TesseraStop tessera_stop_new (const TesseraPolylines *lines, guint line, guint down);

/* Gives the stops of the lines of one colour.  From `start`, the pen always goes on to the nearest
 * place at which it can begin a line that is left.
 */
GArray *
tessera_route_plan (const TesseraPolylines *lines, const TesseraColor *color, TesseraPoint start);

/* Such a route leaves lines behind, and has to come back for them from afar.  This changes it in
 * small steps, each of which makes it shorter.  A route of very many lines stays as it is.
 */
void tessera_route_shorten (GArray *stops, const TesseraPolylines *lines, TesseraPoint start);
