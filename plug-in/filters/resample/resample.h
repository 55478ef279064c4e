/* Resampling as a step of other work: a batch does it before and after its filter. */
#pragma once

#include "job/filter.h"

extern const TesseraFilter tessera_resample;
extern const TesseraChoice tessera_resample_methods[];
/* The first leaves the channels as they are. */
extern const TesseraChoice tessera_resample_conversions[];

/* A side of 0 keeps the aspect ratio.  The last two are indices of those choices. */
TesseraSettings *
tessera_resample_settings_new (gint width, gint height, gint method, gint conversion);
/* Whether a new pixel can have a value that no old one has. */
gboolean tessera_resample_mixes (const TesseraSettings *settings);
