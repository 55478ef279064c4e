/* Keeps pictures of one name from sharing their results. */
#pragma once

#include "batch/inputs.h"

/* Changes the names that clash.  The TesseraBatchInput are in order. */
void tessera_batch_tell_names_apart (const GPtrArray *inputs);
