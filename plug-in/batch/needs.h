/* Which of a page's results are still to be made.
 *
 * A result counts as there only if its record says that it was made from this
 * input, as it is now, with these settings.  One that was made otherwise is a conflict.
 */
#pragma once

#include "batch/state.h"

/* It starts zeroed. */
typedef struct
{
  gchar     *picture_path; /* NULL if it is not to be written */
  GPtrArray *frame_paths;  /* likewise, for each frame before that picture */
  GPtrArray *side_paths;   /* and for each side file */
  gboolean  *rows;         /* for each table */
  gboolean   is_complete;  /* it has results, and lacks none */
  gboolean   unrecorded;   /* one that it has carries no record */

  /* For the results that are made. */
  gchar *picture_record, *record;
} TesseraNeeds;

/* `name` is that of the page's results.  `digest` is the file's, or NULL if the
 * batch writes no files.  Fails on a conflict.
 */
gboolean tessera_needs_find (TesseraNeeds            *self,
                             TesseraBatch            *batch,
                             const TesseraBatchInput *input,
                             guint                    page,
                             const gchar             *name,
                             const gchar             *digest,
                             GError                 **error);
void     tessera_needs_clear (TesseraNeeds *self);

/* Makes the folders of the files that are to be written. */
gboolean tessera_needs_make_folders (const TesseraNeeds *self, GError **error);
/* Puts the job's side files in place, with their records. */
gboolean
tessera_needs_commit_files (const TesseraNeeds *self, TesseraResults *results, GError **error);
