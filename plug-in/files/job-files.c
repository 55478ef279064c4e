#include "files/job-files.h"

#include "files/csv-file.h"

/* Its path is empty if the rows are to go to no file. */
static TesseraCsvFile
file_of (const TesseraJob *job, const TesseraRows *rows)
{
  const gchar *param = rows->table->param;

  return (TesseraCsvFile){ param ? TESSERA_NAMED_VALUE (gchar *, job->settings, param) : "",
                           rows->table };
}

gboolean
tessera_job_write_files (TesseraJob *job, const gchar *file, const gchar *layer, GError **error)
{
  const GPtrArray *tables = job->results.tables;

  for (guint i = 0; i < tables->len; i++)
    {
      g_auto (TesseraCsvFile) csv = file_of (job, tables->pdata[i]);

      if (*csv.path && ! tessera_csv_file_check (&csv, error))
        return FALSE;
    }
  if (! tessera_results_commit_files (&job->results, error))
    return FALSE;
  for (guint i = 0; i < tables->len; i++)
    {
      g_auto (TesseraCsvFile) csv = file_of (job, tables->pdata[i]);

      if (*csv.path
          && ! (tessera_csv_file_open (&csv, error)
                && tessera_csv_file_add (&csv, tables->pdata[i], file, layer, error)))
        return FALSE;
    }
  return TRUE;
}
