/* What the sizes of a picture's pieces say about its objects.  Each function sorts `areas`, which
 * are doubles.
 */
#pragma once

#include <glib.h>

#define TESSERA_USUAL_MIN_SIZE 10

/* What else the picture says about them. */
typedef struct
{
  gdouble least_clear; /* the area of the smallest piece that is known to be an object, or 0 */
  gdouble softness;    /* how many times as wide as in a sharp picture its finest details are */
} TesseraSizeHints;

/* Their median, in which each counts by its width, so that specks count little.  0 if there are
 * none.
 */
gdouble tessera_sizes_find_typical (GArray *areas);
/* The least size that leaves out dust and noise.  docs/automatic.md has the rule.
 * `inner` has those of the areas whose pieces do not touch the edge.
 */
gint tessera_sizes_find_minimum (GArray *areas, const GArray *inner, const TesseraSizeHints *hints);
