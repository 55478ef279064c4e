/* Walks that are drawn as strokes. */
#pragma once

#include "filters/walk/pen.h"

/* Fills in the job's returns, paints its result and its frames, and gives it its lines. */
gboolean tessera_walk_draw (TesseraJob *job, const TesseraPen *pen, GError **error);
/* Only the lines, for a walk that is plotted. */
gboolean tessera_walk_trace (TesseraJob *job, const TesseraPen *pen, GError **error);
