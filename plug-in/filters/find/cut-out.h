/* An example that is cut out on transparency.  Its outline is an edge only against a ground, and
 * it must be the edge that its copies have: light on dark, or dark on light.
 */
#pragma once

#include "job/job.h"

gboolean tessera_example_is_cut_out (const TesseraSurface *example);
/* The example on the median colour of the job's area. */
TesseraBitmap *tessera_example_lay_on_ground (const TesseraSurface *example,
                                              const TesseraJob     *job,
                                              GError              **error);
