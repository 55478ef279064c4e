/* Draws and selects the boxes of hits. */
#pragma once

#include "filters/find/hits.h"
#include "job/job.h"

/* Paints the job's result: each box in that colour, with its number. */
gboolean
tessera_boxes_draw (TesseraJob *job, const GArray *hits, const TesseraColor *color, GError **error);
/* Fills job->matches with the boxes. */
gboolean tessera_boxes_select (TesseraJob *job, const GArray *hits, GError **error);
