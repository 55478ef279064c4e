/* The connected pieces on one side of a level, in a plane of an overview. */
#pragma once

#include "ops/overview.h"

/* Its numbers have been multiplied by the sign that was asked for. */
typedef struct
{
  gint    area;
  gint    outline; /* sides of its pixels that face no other of them */
  gint    border;  /* those of them that face no examined pixel */
  gdouble sum;
  gdouble rise; /* the sum of the steps across its outline */
  gfloat  peak;
} TesseraOverviewPiece;

/* Returns the pieces of the examined pixels that lie above `level`, or with a `sign` of -1 below
 * it. Pixels are connected by their sides.
 */
GArray *tessera_overview_find_pieces (const TesseraOverview *self,
                                      const gfloat          *plane,
                                      gfloat                 level,
                                      gint                   sign);

/* The side of the largest square of pixels above `level` that has an examined corner.  The rest of
 * the square need not be examined, since flattening reads all of an object that a region cuts.
 */
gint tessera_overview_fit_square (const TesseraOverview *self, const gfloat *plane, gfloat level);
