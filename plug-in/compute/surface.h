/* Pixels outside the engine: where strips come from and go to. */
#pragma once

#include "base/base.h"

/* GIMP's own limit. */
#define TESSERA_LONGEST_SIDE 524288

typedef struct
{
  gint depth;    /* 8, 16, or 32 for float */
  gint channels; /* grey, grey and alpha, RGB, RGBA: 1 to 4 */
} TesseraFormat;

typedef struct TesseraSurface TesseraSurface;

/* Copies `rect` between the surface and `pixels`.  It is called on the thread
 * that runs the pass, never with a rectangle outside the bounds.
 */
typedef void (*TesseraCopyFunc) (const TesseraSurface *surface,
                                 const TesseraRect    *rect,
                                 guint8               *pixels,
                                 gsize                 stride);

struct TesseraSurface
{
  TesseraRect     bounds; /* in the source's coordinates */
  TesseraFormat   format;
  TesseraCopyFunc read, write;
  gpointer        data;
};

static inline gsize
tessera_format_bytes (TesseraFormat format)
{
  return (gsize) format.depth / 8 * format.channels;
}

/* A surface in memory, which starts zeroed. */
typedef struct
{
  TesseraSurface surface;
  guint8        *pixels;
  gsize          stride;
  gpointer       allocation;
  GDestroyNotify free_allocation;
} TesseraBitmap;

TesseraBitmap *tessera_bitmap_new (const TesseraRect *bounds, TesseraFormat format, GError **error);
/* Completes a bitmap whose memory has been allocated.  If it has no `pixels`, that has failed. */
TesseraBitmap *tessera_bitmap_adopt (const TesseraBitmap *given, GError **error);
void           tessera_bitmap_free (TesseraBitmap *bitmap);

gboolean tessera_surface_is_bitmap (const TesseraSurface *surface);

/* Where `rect` begins in a bitmap's own memory.  It is NULL for any other surface, and unless
 * `rect` lies inside, spans less than G_MAXINT bytes, and has `beyond` more pixels after it in
 * memory.
 */
guint8 *tessera_surface_lend (const TesseraSurface *surface, const TesseraRect *rect, gint beyond);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraBitmap, tessera_bitmap_free)

typedef enum
{
  TESSERA_BORDER_REPLICATE,
  TESSERA_BORDER_REFLECT,
  TESSERA_BORDER_WRAP
} TesseraBorder;

/* The place from 0 to `size` that any place along an axis stands for. */
gint tessera_border_map (TesseraBorder border, gint at, gint size);

/* Reads `rect`, which may reach past the surface's bounds.  Reflected pixels
 * are right as far out as the rectangle reaches in.
 */
void tessera_surface_read_extended (const TesseraSurface *surface,
                                    const TesseraRect    *rect,
                                    TesseraBorder         border,
                                    guint8               *pixels,
                                    gsize                 stride);

/* Reads `rect`, of which all that is outside `inside` is 0. */
void tessera_surface_read_within (const TesseraSurface *surface,
                                  const TesseraRect    *inside,
                                  const TesseraRect    *rect,
                                  guint8               *pixels,
                                  gsize                 stride);

/* One sample of a row, as a fraction of white. */
static inline gfloat
tessera_get_fraction (const guint8 *samples, gint depth, gsize index)
{
  return depth == 32   ? ((const gfloat *) samples)[index]
         : depth == 16 ? (gfloat) ((const guint16 *) samples)[index] / G_MAXUINT16
                       : (gfloat) samples[index] / G_MAXUINT8;
}

/* Sets one, to a number that its depth can hold. */
static inline void
tessera_set_sample (guint8 *samples, gint depth, gsize index, gfloat sample)
{
  if (depth == 32)
    ((gfloat *) samples)[index] = sample;
  else if (depth == 16)
    ((guint16 *) samples)[index] = (guint16) sample;
  else
    samples[index] = (guint8) sample;
}
