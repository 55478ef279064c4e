/* Writes the files that one job's settings name. */
#pragma once

#include "job/job.h"

/* Puts the side files in place, and adds the rows to each table's file.  If one
 * of those would refuse its rows, nothing is written.
 */
gboolean
tessera_job_write_files (TesseraJob *job, const gchar *file, const gchar *layer, GError **error);
/* The text that a new file of one of its tables would have. */
gchar *
tessera_job_to_csv (const TesseraJob *job, guint table, const gchar *file, const gchar *layer);
