/* The shape that a walk stays in. */
#include "filters/walk/walk.h"

#include <math.h>

#include "ops/morphology.h"
#include "ops/tone.h"

static gboolean
has_room (TesseraConfines *self, gint margin)
{
  tessera_buffer_replace (&self->room, tessera_plane_spread (self->inside, COMBINE_LEAST, margin));
  return tessera_sampler_fill (&self->sampler, self->room, LEAST_INSIDE - 1).above_floor > 0;
}

gboolean
tessera_confines_read (TesseraConfines  *self,
                       TesseraJob       *job,
                       const TesseraPen *pen,
                       GError          **error)
{
  /* A free walker may be half a pixel from the middle of its own. */
  gint margin = (gint) ceil (pen->width / 2 - (pen->trail.directions == DIRECTIONS_FREE ? 0 : 0.5));
  gboolean found;

  if (! tessera_walk_get_settings (job)->confine)
    return TRUE;
  self->inside = tessera_tone_read (&job->source, TONE_OPACITY, 0.1, error);
  if (! self->inside)
    return FALSE;
  /* In a shape that is nowhere as wide as a stroke, the strokes are cut off at its edge. */
  while (! (found = has_room (self, margin)) && margin > 0)
    margin /= 2;
  return tessera_device_check (job->source.device, error)
         && (found
             || tessera_fail (
                 error,
                 _ ("There is nothing to confine the walk to: no pixel is both selected and opaque.")));
}
