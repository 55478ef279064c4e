/* What the sizes of a picture's pieces say about its objects.  Each function sorts `areas`, which
 * are doubles.
 */
#pragma once

#include <glib.h>

#define TESSERA_USUAL_MIN_SIZE 10

/* Their median, in which each counts by its width, so that specks count little.  0 if there are
 * none.
 */
gdouble tessera_sizes_find_typical (GArray *areas);
/* The least size that leaves out dust and noise.  docs/automatic.md has the rule.
 * `least_clear` is the area of the smallest piece that is known to be an object, or 0.
 */
gint tessera_sizes_find_minimum (GArray *areas, gdouble least_clear);
