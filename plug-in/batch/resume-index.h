/* One of a batch's CSV files, which knows the pictures that are measured already.
 *
 * A picture counts as measured if the file has rows with its name and with this
 * run's settings.  So one file can collect several measurements of the same scans.
 */
#pragma once

#include "batch/inputs.h"
#include "job/job.h"

typedef struct TesseraResumeIndex TesseraResumeIndex;

/* `trial` is planned with this run's settings.  The file is created if need be,
 * and refused if it cannot take the table's rows.
 */
TesseraResumeIndex *tessera_resume_index_open (const gchar        *path,
                                               const TesseraTable *table,
                                               const TesseraJob   *trial,
                                               const gchar        *layer,
                                               GError            **error);
void                tessera_resume_index_free (TesseraResumeIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraResumeIndex, tessera_resume_index_free)

gboolean tessera_resume_index_has (const TesseraResumeIndex *self, const TesseraBatchInput *input);
/* Whether the picture's row here says that it has no rows in the `other` table. */
gboolean tessera_resume_index_counts_none (const TesseraResumeIndex *self,
                                           const TesseraBatchInput  *input,
                                           const TesseraTable       *other);

/* New rows are written at once.  Those that replace others wait for
 * tessera_resume_index_finish (), so that the file never has both, or neither.
 */
gboolean tessera_resume_index_put (TesseraResumeIndex      *self,
                                   const TesseraBatchInput *input,
                                   const TesseraRows       *rows,
                                   GError                 **error);
gboolean tessera_resume_index_finish (TesseraResumeIndex *self, GError **error);
