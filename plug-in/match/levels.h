/* Chooses what a criterion of levels, or with a threshold, matches. */
#pragma once

#include "match/matcher.h"

/* The criterion's `within` and its matcher must be ready. */
gboolean tessera_levels_choose (TesseraMatcher *self, TesseraJob *job, GError **error);
