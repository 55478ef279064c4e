/* Writes the files that one job's settings name. */
#pragma once

#include "job/job.h"

/* Puts the side files in place, and adds the rows to each table's file.  If one
 * of those would refuse its rows, nothing is written.
 */
gboolean
tessera_job_write_files (TesseraJob *job, const gchar *file, const gchar *layer, GError **error);
