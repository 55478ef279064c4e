#include "filters/ink/pieces.h"

#include "filters/objects/labels.h"
#include "filters/objects/listing.h"

TesseraGrid *
tessera_pieces_keep (TesseraJob        *job,
                     const TesseraGrid *votes,
                     const TesseraGrid *values,
                     PiecesArgs         limits,
                     TesseraGrid       *spare,
                     GError           **error)
{
  TesseraRect             area  = { 0, 0, votes->width, votes->height };
  gint                    words = WORDS_IN_ROW (area.width) * area.height;
  g_autoptr (TesseraGrid) kept  = spare ? spare : tessera_grid_new_like (votes, TESSERA_GRID_BYTES);
  g_autoptr (TesseraBuffer) bits
      = tessera_buffer_new_scratch (job->device, sizeof (guint64) * words);
  g_autoptr (TesseraBuffer) pieces = NULL;
  g_auto (TesseraLabels)    labels = { 0 };
  TesseraLaunch             launch
      = { &tessera_kernel_pieces_pack,
          .frame   = { .width = area.width, .height = area.height, .items = words }, &limits,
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
  limits.chords                  = (gint) labels.end;
  limits.chords_each             = tessera_chords_each (job->device);
  launch.frame.items             = TESSERA_DIVIDE_UP (limits.chords - 1, limits.chords_each);
  launch.buffers[BUFFER_CHORDS]  = labels.chord_buffer;
  launch.buffers[BUFFER_PARENTS] = labels.label_buffer;
  launch.buffers[BUFFER_PIECES]  = pieces;
  launch.kernel                  = &tessera_kernel_pieces_weigh;
  tessera_device_launch (job->device, &launch);
  launch.kernel = &tessera_kernel_pieces_keep;
  tessera_device_launch (job->device, &launch);
  return g_steal_pointer (&kept);
}
