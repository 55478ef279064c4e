/* Filters for the small planes of an overview.  Each works in place, and repeats the plane's edge.
 */
#pragma once

#include <glib.h>

/* By [1 2 1] along both axes, which adds a half to the square of a Gaussian's sigma. */
void tessera_overview_blur (gfloat *plane, gint width, gint height);
/* Takes off the opening by a square that reaches that far, as `flatten` does. */
void tessera_overview_flatten (gfloat *plane, gint width, gint height, gint reach);
/* Takes off the quadratic surface that fits most of the marked pixels.  That evens out the light
 * before it is known how large the objects are, or on which side.  Returns how much it varies.
 */
gfloat tessera_overview_level (gfloat *plane, const guint8 *among, gint width, gint height);
