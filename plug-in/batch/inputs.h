/* Finds the pictures of a batch, and gives each a name for its results. */
#pragma once

#include "base/base.h"
#include "base/paths.h"

typedef struct
{
  gchar *path;     /* as the user would write it */
  gchar *absolute; /* without . and .. */
  /* No other picture has it.  It starts with the subfolder, if there is one. */
  gchar *name;
} TesseraBatchInput;

/* `given` are files, folders and patterns.  The folder `output` is not searched
 * when it lies within one, and side files that were written to `side_folders` are passed over.
 * Returns TesseraBatchInput, at least one, in the order of the bytes of their paths.  Their names
 * may still clash.
 */
GPtrArray *tessera_batch_find_inputs (const gchar *const *given,
                                      gboolean            recursive,
                                      const gchar        *output,
                                      const GPtrArray    *side_folders,
                                      GError            **error);

/* Changes the names that clash.  The TesseraBatchInput are in order. */
void tessera_batch_tell_names_apart (const GPtrArray *inputs);
