/* Finds the outline of a round dish, or of a frame, in an overview.  docs/regions.md has the rules.
 */
#pragma once

#include "ops/overview.h"
#include "ops/regions.h"

/* The gradient of each pixel, in the channel in which it is steepest. */
typedef struct
{
  const TesseraOverview *overview;
  gfloat                *dx, *dy;
  gfloat                 least; /* that counts as an edge */
} TesseraEdges;

TesseraEdges tessera_edges_new (const TesseraOverview *overview);
void         tessera_edges_clear (TesseraEdges *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraEdges, tessera_edges_clear)

/* Each gives what lies inside, in the source's pixels, or a shape of the kind TESSERA_SHAPE_NONE.
 */
TesseraShape tessera_edges_find_dish (const TesseraEdges *self);
/* `sides` gets the number of its sides that are not the picture's own. */
TesseraShape tessera_edges_find_frame (const TesseraEdges *self, gint *sides);
