/* threshold=local: each object is cut at its own height. */
#pragma once

#include "match/matcher.h"

/* Changes a matcher whose threshold has found objects.  `found` examines only those. */
gboolean
tessera_matcher_make_local (TesseraMatcher *self, const TesseraSource *found, GError **error);
