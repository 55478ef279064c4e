/* The pixels of a TIFF page, block by block.  A block is a strip or a tile. */
#pragma once

#include "files/pictures/samples.h"
#include "files/pictures/tiff-file.h"

typedef struct
{
  TesseraTiff   *tiff;
  TesseraSamples samples;
  TesseraStream *mask;          /* the page's pixels are transparent where this is 0; or NULL */
  gint           width, height; /* of the page */
  gint           block_width, block_height; /* those at the edges may be smaller */
  gint           across, down;

  gboolean planar;
  gsize    row_bytes, plane_bytes;
  guint8  *raw;
} TesseraTiffBlocks;

/* Takes ownership of the file, which is at the page and has the `samples`.  Gives the
 * picture its encoding and notices, which can take a pass over the page.
 */
TesseraTiffBlocks *tessera_tiff_blocks_new (TesseraTiff          *tiff,
                                            const TesseraSamples *samples,
                                            TesseraRaster        *picture,
                                            GError              **error);
void               tessera_tiff_blocks_free (TesseraTiffBlocks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraTiffBlocks, tessera_tiff_blocks_free)

/* Blocks are counted row by row, from the top left. */
TesseraRect tessera_tiff_blocks_get_rect (const TesseraTiffBlocks *self, gint64 index);
gboolean    tessera_tiff_blocks_read (TesseraTiffBlocks *self,
                                      gint64             index,
                                      guint8            *pixels,
                                      gsize              stride,
                                      GError           **error);

/* Takes ownership of the blocks, and holds only those that reading has reached and not yet passed.
 */
TesseraStream *tessera_tiff_stream_new (TesseraTiffBlocks *blocks);
