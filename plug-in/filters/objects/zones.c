/* The ground around the objects, and the intensities of other channels in and around them. */
#include "filters/objects/objects.h"

#include "ops/label-sets.h"

typedef struct
{
  TesseraLabels background, rings;
} Surroundings;

static void
surroundings_clear (Surroundings *self)
{
  tessera_labels_clear (&self->background);
  tessera_labels_clear (&self->rings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Surroundings, surroundings_clear)

/* Rejected neighbours grow too, so that an object does not take what is theirs. */
static void
grow (TesseraObjects      *self,
      const TesseraLabels *claims,
      const TesseraLabels *examined,
      gint                 distance,
      Surroundings        *around)
{
  g_autofree guint32 *counts = NULL;

  self->grown        = tessera_labels_grow (claims, distance, examined);
  around->background = tessera_labels_subtract (examined, &self->grown);
  self->grown.pieces = self->labels.pieces;
  for (guint32 i = 1; i < self->grown.end; i++)
    self->grown.labels[i] = self->grown.labels[i] > self->labels.pieces ? 0 : self->grown.labels[i];
  around->rings = tessera_labels_subtract (&self->grown, &self->labels);
  counts        = tessera_labels_count_pixels (&self->grown);
  for (guint32 i = 0; i < self->labels.pieces; i++)
    tessera_object_at (self->rows, i)->grown_count = counts[i + 1];
}

/* A channel that cannot be had fails the picture even if that has no objects. */
static gboolean
take_intensity (const TesseraObjects *self,
                TesseraJob           *job,
                const Surroundings   *around,
                guint                 index,
                GError              **error)
{
  const GArray               *all     = ((const TesseraObjectPlan *) job->plan.data)->intensities;
  const TesseraIntensityPlan *planned = &g_array_index (all, TesseraIntensityPlan, index);
  TesseraSource               source;
  TesseraIntensities          taken = {
             .least_opacity = ((const TesseraObjectSettings *) job->settings)->match.min_opacity / 100,
             .labels        = planned->zone == TESSERA_ZONE_RING ? &around->rings
                              : planned->zone == TESSERA_ZONE_GROWN && self->grown.end ? &self->grown
                                                                                       : &self->labels,
             .background    = &around->background,
             .stride        = self->rows->table->row_size,
  };

  if (! tessera_job_open_channel (job, &planned->channel, &source, &taken.measure, error))
    return FALSE;
  if (self->labels.pieces == 0)
    return TRUE;
  taken.first = &tessera_object_at (self->rows, 0)->intensities[index];
  if (! tessera_intensities_take (&taken, &source, 0.8 / (all->len - index + 1), error))
    return FALSE;
  if (taken.has_gaps)
    tessera_notices_add (
        &job->notices, DOUBT,
        N_ ("In '%s', some pixels of the objects are transparent or have no number. They were left out."),
        planned->name);
  return TRUE;
}

gboolean
tessera_objects_look_around (TesseraObjects      *self,
                             TesseraJob          *job,
                             guint32             *claims,
                             const TesseraLabels *examined,
                             GError             **error)
{
  gint                  distance = ((const TesseraObjectSettings *) job->settings)->grow;
  g_auto (Surroundings) around   = { 0 };
  TesseraLabels         claimed  = self->labels;

  claimed.labels = claims;
  claimed.pieces++;
  if (distance > 0)
    grow (self, &claimed, examined, distance, &around);
  else
    around.background = tessera_labels_subtract (examined, &claimed);
  for (guint i = 0; i < ((const TesseraObjectPlan *) job->plan.data)->intensities->len; i++)
    if (! take_intensity (self, job, &around, i, error))
      return FALSE;
  return TRUE;
}
