/* Measures each pixel against the object that it is near, so that dim and bright objects can all be
 * cut at the same part of their height.  docs/automatic.md defines it.
 */
#pragma once

#include "ops/labels.h"
#include "ops/plane.h"

/* A plane of this many floats still fits one buffer. */
#define TESSERA_MOST_LOCAL_PIXELS 250e6

/* The radius of the typical piece.  The labels are numbered. */
gdouble tessera_labels_find_radius (const TesseraLabels *self);

/* Divides each height above the ground by that of the tops around it.  Where those are no higher
 * than `lowest_top`, it becomes 0.
 */
void tessera_heights_relate (const TesseraPlane *heights, gdouble radius, gdouble lowest_top);
