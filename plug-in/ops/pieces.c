#include "ops/pieces.h"

#include "ops/runs.h"

gboolean
tessera_pieces_keep (const TesseraPlane *votes,
                     const TesseraPlane *values,
                     PiecesArgs          limits,
                     const TesseraPlane *kept,
                     GError            **error)
{
  TesseraDevice *device = votes->device;
  guint64        first  = device->n_made;
  TesseraPlane  *bits   = tessera_bits_new (device, tessera_plane_get_rect (votes), FALSE);
  TesseraLaunch  launch = {
     &tessera_kernel_pieces_pack,
     .domain
     = { .width = bits->width, bits->height, .items = WORDS_IN_ROW (bits->width) * bits->height },
     &limits,
     { [BUFFER_VOTES] = votes, [BUFFER_VALUES] = values, [BUFFER_A] = bits, [BUFFER_OUT] = kept }
  };
  TesseraRuns runs;

  tessera_device_launch (device, &launch);
  if (! tessera_runs_list (&runs, bits, error))
    return FALSE;
  tessera_runs_join (&runs, TRUE);

  limits.runs                    = (gint) runs.end;
  limits.runs_each               = tessera_runs_each (device);
  launch.domain.items            = TESSERA_DIVIDE_UP (limits.runs - 1, limits.runs_each);
  launch.buffers[BUFFER_RUNS]    = runs.runs;
  launch.buffers[BUFFER_PARENTS] = runs.parents;
  launch.buffers[BUFFER_PIECES] = tessera_buffer_new_from (device, NULL, sizeof (Piece) * runs.end);
  launch.kernel                 = &tessera_kernel_pieces_weigh;
  tessera_device_launch (device, &launch);
  launch.kernel = &tessera_kernel_pieces_keep;
  tessera_device_launch (device, &launch);
  tessera_device_free_buffers (device, first);
  return TRUE;
}
