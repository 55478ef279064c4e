/* One of a batch's CSV files, which knows the pages that are measured already. */
#pragma once

#include "batch/inputs.h"
#include "batch/records.h"
#include "job/job.h"

typedef struct TesseraResumeIndex TesseraResumeIndex;

/* `prototype` is planned with this run's settings.  It, `path` and `layer` outlive the index. */
TesseraResumeIndex *tessera_resume_index_new (const gchar        *path,
                                              const TesseraTable *table,
                                              const TesseraJob   *prototype,
                                              const gchar        *layer);
void                tessera_resume_index_free (TesseraResumeIndex *self);

/* Fails if the file could not take the table's rows, and changes nothing. */
gboolean tessera_resume_index_check (TesseraResumeIndex *self, GError **error);
/* Takes in what other processes have added.  Creates the file if need be. */
gboolean tessera_resume_index_update (TesseraResumeIndex *self, GError **error);

gboolean tessera_resume_index_has (const TesseraResumeIndex *self,
                                   const TesseraBatchInput  *input,
                                   guint                     page);
/* Whether the page's row here says that it has no rows in the `other` table. */
gboolean           tessera_resume_index_counts_none (const TesseraResumeIndex *self,
                                                     const TesseraBatchInput  *input,
                                                     guint                     page,
                                                     const TesseraTable       *other);
TesseraRecordPlace tessera_resume_index_get_record_place (const TesseraResumeIndex *self,
                                                          const TesseraBatchInput  *input,
                                                          guint                     page);

/* A page's rows, and the record of how they were made. */
typedef struct
{
  const TesseraBatchInput *input;
  guint                    page;
  TesseraRows             *rows;
  gchar                   *record;
} TesseraMeasured;

/* Takes over the rows and the record.  New rows are written at once, unless
 * another process has just done so.  Those that `overwrite` others wait for
 * tessera_resume_index_finish (), so that the file never has both, or neither.
 */
gboolean tessera_resume_index_put (TesseraResumeIndex *self,
                                   TesseraMeasured     measured,
                                   gboolean            overwrite,
                                   GError            **error);
gboolean tessera_resume_index_finish (TesseraResumeIndex *self, GError **error);
