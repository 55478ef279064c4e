/* A batch's CSV file, which knows the pictures that are measured already.
 *
 * A picture counts as measured if the file has rows with its name and with this
 * run's settings.  So one file can collect several colours of the same scans.
 */
#pragma once

#include "batch/inputs.h"
#include "job/filter.h"

typedef struct TesseraResumeIndex TesseraResumeIndex;

/* `sample` holds this run's rows for any picture of resolution 0, and is taken
 * over.  The file is created if need be, and refused if it cannot take them.
 */
TesseraResumeIndex *tessera_resume_index_open (const gchar         *path,
                                               const TesseraFilter *filter,
                                               const gchar         *layer,
                                               TesseraResults      *sample,
                                               GError             **error);
void                tessera_resume_index_free (TesseraResumeIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraResumeIndex, tessera_resume_index_free)

gboolean tessera_resume_index_has (const TesseraResumeIndex *self, const TesseraBatchInput *input);

/* New rows are written at once.  Those that replace others wait for
 * tessera_resume_index_finish (), so that the file never has both, or neither.
 */
gboolean tessera_resume_index_put (TesseraResumeIndex      *self,
                                   const TesseraBatchInput *input,
                                   const TesseraResults    *results,
                                   GError                 **error);
gboolean tessera_resume_index_finish (TesseraResumeIndex *self, GError **error);
