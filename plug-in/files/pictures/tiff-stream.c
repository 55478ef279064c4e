/* A TIFF page as a surface that decodes its blocks when they are read. */
#include <string.h>

#include "files/pictures/tiff-blocks.h"

/* Bands that are narrower than the page come back to its blocks.  USUAL_BYTES are
 * kept for them, or a row of blocks if that is more, up to MOST_BYTES.
 */
#define USUAL_BYTES ((gsize) 160 << 20)
#define MOST_BYTES ((gsize) 2 << 30)

typedef struct
{
  gint64         index;
  TesseraBitmap *plane;
  GList          link;
} Block;

typedef struct
{
  TesseraStream      base;
  TesseraTiffBlocks *blocks;
  GHashTable        *held;   /* an index to its Block */
  GQueue             by_use; /* the longest unused first */
  gsize              bytes, most_bytes;
} Stream;

static gsize
size_of (const Block *block)
{
  return block->plane->stride * block->plane->surface.bounds.height;
}

static void
drop (Stream *self, Block *block)
{
  g_hash_table_remove (self->held, &block->index);
  g_queue_unlink (&self->by_use, &block->link);
  self->bytes -= size_of (block);
  tessera_bitmap_free (block->plane);
  g_free (block);
}

/* Passes go down the page, so what lies wholly above a band is done with. */
static void
drop_passed (Stream *self, gint top)
{
  for (Block *block; (block = g_queue_peek_head (&self->by_use)); drop (self, block))
    if (block->plane->surface.bounds.y + block->plane->surface.bounds.height > top)
      break;
}

static Block *
decode (Stream *self, gint64 index)
{
  TesseraRect               rect  = tessera_tiff_blocks_get_rect (self->blocks, index);
  g_autoptr (TesseraBitmap) plane = NULL;
  Block                    *block;

  while (self->bytes > self->most_bytes)
    drop (self, g_queue_peek_head (&self->by_use));
  plane = tessera_bitmap_new (&rect, self->base.surface.format, &self->base.error);
  if (! plane
      || ! tessera_tiff_blocks_read (self->blocks, index, plane->pixels, plane->stride,
                                     &self->base.error))
    return NULL;
  block  = g_new (Block, 1);
  *block = (Block){ index, g_steal_pointer (&plane), { block } };
  g_hash_table_insert (self->held, &block->index, block);
  self->bytes += size_of (block);
  return block;
}

static void
copy_from_block (Stream *self, gint64 index, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  Block                *block = g_hash_table_lookup (self->held, &index);
  const TesseraSurface *surface;
  TesseraRect           part;

  if (block)
    g_queue_unlink (&self->by_use, &block->link);
  else
    block = decode (self, index);
  if (! block)
    return;
  g_queue_push_tail_link (&self->by_use, &block->link);

  surface = &block->plane->surface;
  part    = tessera_rect_intersect (rect, &surface->bounds);
  surface->read (surface, &part,
                 pixels + (part.y - rect->y) * stride
                     + (part.x - rect->x) * tessera_format_bytes (surface->format),
                 stride);
}

static void
read_rect (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  Stream                  *self   = surface->data;
  const TesseraTiffBlocks *blocks = self->blocks;

  drop_passed (self, rect->y);
  for (gint row = rect->y / blocks->block_height;
       row * blocks->block_height < rect->y + rect->height; row++)
    for (gint column = rect->x / blocks->block_width;
         column * blocks->block_width < rect->x + rect->width && ! self->base.error; column++)
      copy_from_block (self, (gint64) row * blocks->across + column, rect, pixels, stride);
  for (gint y = 0; y < rect->height && self->base.error; y++)
    memset (pixels + y * stride, 0, rect->width * tessera_format_bytes (surface->format));
}

static void
free_stream (TesseraStream *stream)
{
  Stream *self = (Stream *) stream;

  drop_passed (self, G_MAXINT);
  g_hash_table_unref (self->held);
  tessera_tiff_blocks_free (self->blocks);
  g_clear_error (&stream->error);
  g_free (self);
}

TesseraStream *
tessera_tiff_stream_new (TesseraTiffBlocks *blocks)
{
  Stream       *self   = g_new0 (Stream, 1);
  TesseraFormat format = blocks->samples.format;
  gsize         row    = (gsize) (blocks->width + blocks->block_width) * blocks->block_height
              * tessera_format_bytes (format);

  self->base.surface
      = (TesseraSurface){ { 0, 0, blocks->width, blocks->height }, format, read_rect, NULL, self };
  self->base.free  = free_stream;
  self->blocks     = blocks;
  self->held       = g_hash_table_new (g_int64_hash, g_int64_equal);
  self->most_bytes = CLAMP (row, USUAL_BYTES, MOST_BYTES);
  return &self->base;
}
