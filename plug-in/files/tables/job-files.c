#include "files/tables/job-files.h"

#include "files/record.h"
#include "files/tables/table-file.h"
#include "job/provenance.h"

static void
clear_file (gpointer file)
{
  tessera_table_file_clear (file);
}

static gboolean
add_rows (const TesseraJob *job, TesseraTableFile *table, TesseraNewRows rows, GError **error)
{
  g_autofree gchar *settings = tessera_cell_options (job, NULL);
  /* An open image has no file to take a digest of, so its rows get no record. */
  g_autofree gchar *record = tessera_record_new ("", settings);
  g_autofree gchar *notes  = tessera_notices_to_notes (&job->notices);
  g_autofree gchar *cell   = tessera_record_to_cell (record, rows.rows->rows->len, notes);

  rows.notes  = notes;
  rows.record = cell;
  return tessera_table_file_open (table, error)
         && tessera_table_file_add (table, &rows, NULL, error);
}

gboolean
tessera_job_write_files (TesseraJob *job, const gchar *file, const gchar *layer, GError **error)
{
  const GPtrArray   *tables = job->results.tables;
  g_autoptr (GArray) files  = g_array_new (FALSE, TRUE, sizeof (TesseraTableFile));

  g_array_set_clear_func (g_array_set_size (files, tables->len), clear_file);
  for (guint i = 0; i < tables->len; i++)
    {
      TesseraTableFile *table = &g_array_index (files, TesseraTableFile, i);

      table->table = &job->plan.tables[i];
      table->path  = table->table->param
                         ? TESSERA_NAMED_VALUE (gchar *, job->settings, table->table->param)
                         : "";
      table->style = ((const TesseraCommon *) job->settings)->csv_style;
      if (*table->path && ! tessera_table_file_check (table, error))
        return FALSE;
    }
  if (! tessera_results_commit_files (&job->results, error))
    return FALSE;
  for (guint i = 0; i < tables->len; i++)
    {
      TesseraTableFile *table = &g_array_index (files, TesseraTableFile, i);

      if (*table->path
          && ! add_rows (job, table, (TesseraNewRows){ tables->pdata[i], file, layer }, error))
        return FALSE;
    }
  return TRUE;
}
