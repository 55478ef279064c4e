/* The part of each object that a second match finds. */
#include "filters/objects/objects.h"

#include "ops/label-sets.h"
#include "ops/runs.h"

static void
count_part (const TesseraObjects *self, gboolean diagonal)
{
  g_autofree guint32 *pixels = tessera_labels_count_pixels (&self->part);
  g_autofree guint32 *pieces = tessera_labels_count_pieces (&self->part, diagonal);

  for (guint32 i = 0; i < self->labels.pieces; i++)
    {
      TesseraObject *object = tessera_object_at (self->rows, i);

      object->part_count   = pixels[i + 1];
      object->part_objects = pieces[i + 1];
      object->part_percent
          = 100 * object->part_count / (self->grown.end ? object->grown_count : object->count);
    }
}

gboolean
tessera_objects_find_part (TesseraObjects *self, TesseraJob *job, GError **error)
{
  const TesseraObjectPlan *plan    = job->plan.data;
  const TesseraLabels     *zones   = self->grown.end ? &self->grown : &self->labels;
  TesseraSource            source  = job->source;
  TesseraMatch             match   = plan->part;
  g_auto (TesseraMatcher)  matcher = { 0 };
  g_auto (TesseraLabels)   matches = { 0 };
  TesseraSurface           mask;

  if (! plan->has_part)
    return TRUE;
  if (plan->part_channel.text
      && ! tessera_job_open_channel (job, &plan->part_channel, &source, &match.measure, error))
    return FALSE;
  if (zones->pieces == 0)
    return TRUE;
  /* With the objects as the selection, a threshold is chosen from their pixels alone. */
  mask             = tessera_labels_as_mask (zones, tessera_source_depth (&source));
  source.selection = &mask;
  if (! tessera_job_match (job, &matcher, &source, &match, NULL, error))
    return FALSE;
  self->part_level = matcher.level;
  source           = tessera_matcher_narrow (&matcher);
  if (! tessera_runs_read (&source, 0.3, &matches, error))
    return FALSE;
  self->part = tessera_labels_intersect (zones, &matches);
  count_part (self, ((const TesseraObjectSettings *) job->settings)->connectivity
                        == TESSERA_CONNECTIVITY_EIGHT);
  return TRUE;
}
