/* The gradient that colours a walk. */
#pragma once

#include "filters/walk/walk.h"

gboolean tessera_walk_has_ramp (const TesseraWalkSettings *settings);
/* Fetches the gradient that the settings name, if they do, into the plan's data. */
gboolean tessera_ramp_plan (TesseraJob *job, GError **error);
/* Its RAMP_SIZE samples for the job's picture, laid over the paper unless that is transparent. */
TesseraBuffer *tessera_ramp_new (const TesseraJob *job);
/* The sRGB colour at a place from 0 to 1, over the paper. */
TesseraColor tessera_ramp_get_color (const TesseraJob *job, gdouble place);
gboolean     tessera_ramp_has_hue (const TesseraJob *job);
