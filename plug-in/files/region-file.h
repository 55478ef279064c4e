/* A picture in which each value other than 0 is a region. */
#pragma once

#include "job/job.h"

/* Reads it into the job's plan.  An empty path is no file. */
gboolean tessera_job_plan_region_file (TesseraJob *job, const gchar *path, GError **error);
