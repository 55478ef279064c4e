#include "filters/walk/confines.h"

#include "filters/walk/sampler.h"

gboolean
tessera_confines_read (TesseraConfines *self, TesseraJob *job, GError **error)
{
  ByteSums sums;

  if (! ((const TesseraWalkSettings *) job->settings)->confine)
    return TRUE;
  self->inside = tessera_grid_read_tone (job, TONE_OPACITY, 0.1, error);
  if (! self->inside)
    return FALSE;
  sums = tessera_sampler_fill (&self->sampler, self->inside, LEAST_INSIDE - 1);
  return tessera_device_check (job->device, error)
         && (sums.above_floor > 0
             || tessera_fail (
                 error, TESSERA_ERROR_FAILED,
                 _ ("There is nothing to confine the walk to: no pixel is both selected and opaque.")));
}

void
tessera_confines_clear (TesseraConfines *self)
{
  g_clear_pointer (&self->inside, tessera_grid_free);
  g_clear_pointer (&self->sampler, tessera_buffer_free);
}
