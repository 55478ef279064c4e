/* Puts a job's result in the place of the drawable's own pixels. */
#pragma once

#include "gimp/input.h"

/* Fails if the drawable cannot take the result, or would lose something by it. */
gboolean tessera_replace_check (const TesseraInput *input, const TesseraJob *job, GError **error);

/* `result` has the source's coordinates.  The caller makes this one undo step. */
void tessera_replace (const TesseraInput *input, const TesseraJob *job, const TesseraTiles *result);
