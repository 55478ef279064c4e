#include "compute/surface.h"

#include <string.h>

#include "base/memory.h"
#include "base/threads.h"

#define BYTES_FOR_A_THREAD (1 << 18)
#define MOST_COPYING_THREADS 16

static guint8 *
bitmap_row (const TesseraBitmap *bitmap, const TesseraRect *rect)
{
  const TesseraSurface *surface = &bitmap->surface;

  return bitmap->pixels + (rect->y - surface->bounds.y) * bitmap->stride
         + (rect->x - surface->bounds.x) * tessera_format_bytes (surface->format);
}

typedef struct
{
  guint8       *to;
  const guint8 *from;
  gsize         to_stride, from_stride, length;
} Rows;

static void
copy_some_rows (gint first, gint end, gpointer data)
{
  const Rows *self = data;

  for (gint y = first; y < end; y++)
    memcpy (self->to + y * self->to_stride, self->from + y * self->from_stride, self->length);
}

/* One thread copies more slowly than a GPU, or many cores, compute.  One thread is left to drive
 * the device.
 */
static void
copy_rows (Rows rows, gint height)
{
  gint threads = (gint) MIN (rows.length * height / BYTES_FOR_A_THREAD, MOST_COPYING_THREADS);

  if (threads > 1)
    tessera_threads_share (height, MIN (threads, tessera_threads_count_available () - 1),
                           copy_some_rows, &rows);
  else
    copy_some_rows (0, height, &rows);
}

static void
bitmap_read (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraBitmap *self = surface->data;

  copy_rows ((Rows){ pixels, bitmap_row (self, rect), stride, self->stride,
                     rect->width * tessera_format_bytes (surface->format) },
             rect->height);
}

static void
bitmap_write (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraBitmap *self = surface->data;

  copy_rows ((Rows){ bitmap_row (self, rect), pixels, self->stride, stride,
                     rect->width * tessera_format_bytes (surface->format) },
             rect->height);
}

gboolean
tessera_surface_is_bitmap (const TesseraSurface *surface)
{
  return surface->read == bitmap_read;
}

guint8 *
tessera_surface_lend (const TesseraSurface *surface, const TesseraRect *rect, gint beyond)
{
  const TesseraBitmap *bitmap = surface->data;
  TesseraRect          inside = tessera_rect_intersect (rect, &surface->bounds);
  gsize                below;

  if (! tessera_surface_is_bitmap (surface) || inside.width < rect->width
      || inside.height < rect->height || bitmap->stride * rect->height >= G_MAXINT)
    return NULL;
  below = bitmap->stride * (surface->bounds.y + surface->bounds.height - rect->y - rect->height);
  return below >= beyond * tessera_format_bytes (surface->format) ? bitmap_row (bitmap, rect)
                                                                  : NULL;
}

TesseraBitmap *
tessera_bitmap_adopt (const TesseraBitmap *given, GError **error)
{
  TesseraBitmap *self = given->pixels ? g_memdup2 (given, sizeof *given) : NULL;

  if (self)
    self->surface = (TesseraSurface){ given->surface.bounds, given->surface.format, bitmap_read,
                                      bitmap_write, self };
  else
    tessera_fail_no_memory (given->stride * given->surface.bounds.height, error);
  return self;
}

TesseraBitmap *
tessera_bitmap_new (const TesseraRect *bounds, TesseraFormat format, GError **error)
{
  TesseraBitmap made = { { *bounds, format },
                         .stride          = bounds->width * tessera_format_bytes (format),
                         .free_allocation = g_free };

  made.pixels = tessera_try_allocate (made.stride * bounds->height, &made.allocation);
  return tessera_bitmap_adopt (&made, error);
}

void
tessera_bitmap_free (TesseraBitmap *self)
{
  if (self)
    self->free_allocation (self->allocation);
  g_free (self);
}

/* One axis of an extended read, counted from the start of the bounds. */
typedef struct
{
  gint          first, end; /* what is wanted */
  gint          size;
  TesseraBorder border;
  gint          n_pieces;
  struct
  {
    gint from, to, length;
  } pieces[3]; /* what is read; the rest is copied from it */
} Axis;

/* What lies beyond an edge repeats after this many pixels. */
static gint
period_of (TesseraBorder border, gint size)
{
  if (border == TESSERA_BORDER_REPLICATE)
    return 1;
  return border == TESSERA_BORDER_WRAP ? size : MAX (2 * (size - 1), 1);
}

gint
tessera_border_map (TesseraBorder border, gint at, gint size)
{
  gint period = period_of (border, size);

  if (border == TESSERA_BORDER_REPLICATE)
    return CLAMP (at, 0, size - 1);
  at = (at % period + period) % period;
  return at < size ? at : period - at;
}

static gint
stands_for (const Axis *axis, gint at)
{
  return tessera_border_map (axis->border, at, axis->size);
}

static void
add_piece (Axis *axis, gint to, gint end)
{
  if (to >= end)
    return;
  axis->pieces[axis->n_pieces].from     = stands_for (axis, to);
  axis->pieces[axis->n_pieces].to       = to - axis->first;
  axis->pieces[axis->n_pieces++].length = end - to;
}

/* Wrapped pixels come from the far side, which has to be read as well. */
static gboolean
reads_all (const Axis *axis)
{
  return axis->border == TESSERA_BORDER_WRAP && (axis->first > 0 || axis->end < axis->size);
}

static Axis
cut_axis (gint first, gint length, gint size, TesseraBorder border)
{
  Axis axis = { .first = first, .end = first + length, .size = size, .border = border };

  add_piece (&axis, MAX (first, 0), MIN (axis.end, size));
  if (reads_all (&axis))
    {
      add_piece (&axis, first, 0);
      add_piece (&axis, size, axis.end);
    }
  return axis;
}

/* Fills in the elements outside the bounds: pixels of a row, or whole rows. */
static void
fill_axis (const Axis *axis, guint8 *start, gsize step, gsize bytes)
{
  if (reads_all (axis))
    return;
  for (gint at = axis->first; at < axis->end; at++)
    if (at < 0 || at >= axis->size)
      memcpy (start + (at - axis->first) * step,
              start + (MAX (stands_for (axis, at), axis->first) - axis->first) * step, bytes);
    else
      at = axis->size - 1;
}

/* What lies beyond an edge repeats, so once a period of it is there, the rest is copied in pieces
 * that double.  It spares a narrow picture with a wide halo a call for every pixel.
 */
static void
fill_sides (const Axis *axis, guint8 *rows, gint height, gsize stride, gsize bytes)
{
  gint period = period_of (axis->border, axis->size);
  Axis near   = *axis;

  if (axis->first <= 0 && axis->end >= axis->size)
    {
      near.first = MAX (axis->first, -period);
      near.end   = MIN (axis->end, axis->size + period);
    }
  for (; height > 0; height--, rows += stride)
    {
      guint8 *zero = rows - (gssize) axis->first * (gssize) bytes;

      fill_axis (&near, zero + near.first * (gssize) bytes, bytes, bytes);
      for (gint done = -near.first; done < -axis->first; done *= 2)
        {
          gsize size = MIN (done, -axis->first - done) * bytes;

          memcpy (zero - done * bytes - size, zero - size, size);
        }
      for (gint done = near.end - axis->size; done < axis->end - axis->size; done *= 2)
        memcpy (zero + (axis->size + done) * bytes, zero + axis->size * bytes,
                MIN (done, axis->end - axis->size - done) * bytes);
    }
}

void
tessera_surface_read_extended (const TesseraSurface *surface,
                               const TesseraRect    *rect,
                               TesseraBorder         border,
                               guint8               *pixels,
                               gsize                 stride)
{
  const TesseraRect *bounds = &surface->bounds;
  gsize              bytes  = tessera_format_bytes (surface->format);
  Axis               across = cut_axis (rect->x - bounds->x, rect->width, bounds->width, border);
  Axis               down   = cut_axis (rect->y - bounds->y, rect->height, bounds->height, border);

  for (gint j = 0; j < down.n_pieces; j++)
    {
      guint8 *rows = pixels + down.pieces[j].to * stride;

      for (gint i = 0; i < across.n_pieces; i++)
        {
          TesseraRect piece = { bounds->x + across.pieces[i].from, bounds->y + down.pieces[j].from,
                                across.pieces[i].length, down.pieces[j].length };

          surface->read (surface, &piece, rows + across.pieces[i].to * bytes, stride);
        }
      fill_sides (&across, rows, down.pieces[j].length, stride, bytes);
    }
  fill_axis (&down, pixels, stride, rect->width * bytes);
}

void
tessera_surface_read_within (const TesseraSurface *surface,
                             const TesseraRect    *inside,
                             const TesseraRect    *rect,
                             guint8               *pixels,
                             gsize                 stride)
{
  TesseraRect inner = tessera_rect_intersect (rect, inside);
  gsize       bytes = tessera_format_bytes (surface->format);

  for (gint y = 0; y < rect->height; y++)
    memset (pixels + y * stride, 0, rect->width * bytes);
  if (inner.width > 0)
    surface->read (surface, &inner,
                   pixels + (inner.y - rect->y) * stride + (inner.x - rect->x) * bytes, stride);
}
