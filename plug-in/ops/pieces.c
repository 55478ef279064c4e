#include "ops/pieces.h"

#include "ops/labels.h"
#include "ops/listing.h"

TesseraPlane *
tessera_pieces_keep (TesseraJob         *job,
                     const TesseraPlane *votes,
                     const TesseraPlane *values,
                     PiecesArgs          limits,
                     TesseraPlane       *spare,
                     GError            **error)
{
  TesseraRect              area  = { 0, 0, votes->width, votes->height };
  gint                     words = WORDS_IN_ROW (area.width) * area.height;
  g_autoptr (TesseraPlane) kept
      = spare ? spare : tessera_plane_new_like (votes, TESSERA_PLANE_BYTES);
  g_autoptr (TesseraBuffer) bits
      = tessera_buffer_new_scratch (job->device, sizeof (guint64) * words);
  g_autoptr (TesseraBuffer) pieces = NULL;
  g_auto (TesseraLabels)    labels = { 0 };
  TesseraLaunch             launch
      = { &tessera_kernel_pieces_pack,
          .domain  = { .width = area.width, .height = area.height, .items = words }, &limits,
          .buffers = { [BUFFER_VOTES]  = votes->buffer,
                       [BUFFER_VALUES] = values->buffer,
                       [BUFFER_A]      = bits,
                       [BUFFER_OUT]    = kept->buffer } };

  tessera_device_launch (job->device, &launch);
  if (! tessera_labels_list (&labels, job, &area, bits, error))
    return NULL;
  tessera_labels_join (&labels, job, TRUE);

  pieces = tessera_buffer_new (job->device, sizeof (Piece) * labels.end);
  tessera_buffer_upload (pieces, pieces->size);
  limits.runs                    = (gint) labels.end;
  limits.runs_each               = tessera_runs_each (job->device);
  launch.domain.items            = TESSERA_DIVIDE_UP (limits.runs - 1, limits.runs_each);
  launch.buffers[BUFFER_RUNS]    = labels.run_buffer;
  launch.buffers[BUFFER_PARENTS] = labels.label_buffer;
  launch.buffers[BUFFER_PIECES]  = pieces;
  launch.kernel                  = &tessera_kernel_pieces_weigh;
  tessera_device_launch (job->device, &launch);
  launch.kernel = &tessera_kernel_pieces_keep;
  tessera_device_launch (job->device, &launch);
  return g_steal_pointer (&kept);
}
