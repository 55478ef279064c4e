/* Whether a row of a table says that it was made with this run's settings. */
#pragma once

#include "files/tables/table-layout.h"
#include "job/job.h"

typedef enum
{
  TESSERA_CLAIM_NONE,
  TESSERA_CLAIM_MAYBE, /* it does not name all its settings, and agrees in those that it names */
  TESSERA_CLAIM_SURE
} TesseraClaim;

typedef struct TesseraRowSettings TesseraRowSettings;

/* `prototype` is planned with this run's settings.  It and the table's `folder` outlive the result.
 */
TesseraRowSettings *tessera_row_settings_new (const TesseraTable *table,
                                              const TesseraJob   *prototype,
                                              const gchar        *folder);
void                tessera_row_settings_free (TesseraRowSettings *self);

TesseraClaim tessera_row_settings_claim (TesseraRowSettings  *self,
                                         const TesseraLayout *layout,
                                         const GArray        *fields);

/* The run's options string for a table in that folder.  A file that it names is relative to there,
 * unless it was given as absolute.
 */
gchar *tessera_describe_settings_from (const TesseraJob *prototype, const gchar *folder);
/* Likewise for one path. */
gchar *tessera_name_file_from (const gchar *path, const gchar *folder);
/* The options of a run, with the corrections that came with the file of these rows. */
gchar *tessera_add_edits_of_rows (const gchar       *options,
                                  const TesseraJob  *prototype,
                                  const TesseraRows *rows);
