#include "job/results.h"

#include "job/job.h"

void
tessera_results_init (TesseraResults *self, const TesseraJob *job)
{
  const TesseraFilter *filter = job->filter;

  *self = (TesseraResults){
    .returns    = tessera_returns_new (&filter->returns),
    .tables     = g_ptr_array_new_with_free_func ((GDestroyNotify) tessera_rows_free),
    .files      = g_ptr_array_new_with_free_func ((GDestroyNotify) tessera_output_file_free),
    .chosen     = g_string_new (NULL),
    .idle_edits = g_array_new (FALSE, FALSE, sizeof (guint)),
  };
  for (guint i = 0; i < tessera_filter_count_tables (filter); i++)
    g_ptr_array_add (self->tables, tessera_rows_new (&job->plan.tables[i], job));
}

void
tessera_results_clear (TesseraResults *self)
{
  g_clear_pointer (&self->returns, tessera_returns_free);
  g_clear_pointer (&self->tables, g_ptr_array_unref);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  tessera_polylines_clear (&self->path);
  g_clear_pointer (&self->idle_edits, g_array_unref);
  g_clear_pointer (&self->unkept, tessera_rows_free);
  tessera_labels_clear (&self->sketch.things);
  tessera_labels_clear (&self->sketch.grown);
  tessera_labels_clear (&self->sketch.part);
  tessera_regions_clear (&self->sketch.regions);
  g_clear_pointer (&self->title, g_free);
  g_clear_pointer (&self->scale, g_free);
  if (self->chosen)
    g_string_free (g_steal_pointer (&self->chosen), TRUE);
  tessera_histogram_clear (&self->histogram);
  tessera_histogram_clear (&self->sizes);
}

TesseraResults
tessera_results_steal (TesseraResults *self)
{
  TesseraResults stolen = *self;

  *self = (TesseraResults){ 0 };
  return stolen;
}

gboolean
tessera_results_commit_files (TesseraResults *self, GError **error)
{
  for (guint i = 0; i < self->files->len; i++)
    if (! tessera_output_file_commit (self->files->pdata[i], error))
      return FALSE;
  g_ptr_array_set_size (self->files, 0);
  return TRUE;
}
