/* Walks that mark whole pixels of the lattice. */
#pragma once

#include "filters/walk/pen.h"

/* Fills in the job's returns, and paints its result and its frames. */
gboolean tessera_walk_plot (TesseraJob *job, const TesseraPen *pen, GError **error);
