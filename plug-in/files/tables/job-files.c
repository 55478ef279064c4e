#include "files/tables/job-files.h"

#include "files/record.h"
#include "files/tables/table-file.h"
#include "job/provenance.h"

static void
clear_file (gpointer file)
{
  tessera_table_file_clear (file);
}

static gchar *
make_record (const TesseraJob *job, const TesseraNewRows *rows)
{
  g_autofree gchar *settings = tessera_cell_options (job, NULL);
  /* An open image has no file to take a digest of, so its record names only the settings. */
  g_autofree gchar *record = tessera_record_new ("", settings);

  return tessera_record_to_cell (record, rows->rows->rows->len, rows->notes);
}

static gboolean
add_rows (const TesseraJob *job, TesseraTableFile *table, TesseraNewRows rows, GError **error)
{
  g_autofree gchar *notes = tessera_notices_to_notes (&job->notices), *cell = NULL;

  rows.notes  = notes;
  cell        = make_record (job, &rows);
  rows.record = cell;
  return tessera_table_file_open (table, error)
         && tessera_table_file_add (table, &rows, NULL, error);
}

gchar *
tessera_job_to_csv (const TesseraJob *job, guint table, const gchar *file, const gchar *layer)
{
  g_auto (TesseraLayout) layout = { 0 };
  g_autofree gchar      *notes  = tessera_notices_to_notes (&job->notices);
  TesseraNewRows         rows   = { job->results.tables->pdata[table], file, layer, notes };
  g_autofree gchar      *cell   = make_record (job, &rows);
  g_autofree gchar      *header = tessera_layout_init (
           &layout, rows.rows->table, ((const TesseraCommon *) job->settings)->csv_style, "\r\n");
  GString *text = g_string_new (header);

  rows.record = cell;
  tessera_layout_append_rows (&layout, text, &rows, NULL);
  return g_string_free (text, FALSE);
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
