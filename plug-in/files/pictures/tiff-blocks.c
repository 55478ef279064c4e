#include "files/pictures/tiff-blocks.h"

#include <string.h>

#include "files/pictures/header.h"

/* A tile may be larger than its page, but not by this many pixels. */
#define MOST_SPARE_PIXELS 64e6

TesseraRect
tessera_tiff_blocks_get_rect (const TesseraTiffBlocks *self, gint64 index)
{
  gint x = (gint) (index % self->across) * self->block_width,
       y = (gint) (index / self->across) * self->block_height;

  return (TesseraRect){ x, y, MIN (self->block_width, self->width - x),
                        MIN (self->block_height, self->height - y) };
}

/* libtiff's number for the part of a block that holds a used band. */
static guint32
number_of (const TesseraTiffBlocks *self, gint64 index, gint which)
{
  return index
         + (self->planar ? (gint64) self->samples.used[which] * self->across * self->down : 0);
}

/* GDAL and tifffile write nothing for a block that has no data. */
static gboolean
lacks_plane (const TesseraTiffBlocks *self, gint64 index, gint which)
{
  return TIFFGetStrileByteCount (self->tiff->handle, number_of (self, index, which)) == 0;
}

static gint
count_planes (const TesseraTiffBlocks *self)
{
  return self->planar ? self->samples.n_used : 1;
}

static gboolean
is_missing (const TesseraTiffBlocks *self, gint64 index)
{
  for (gint i = 0; i < count_planes (self); i++)
    if (! lacks_plane (self, index, i))
      return FALSE;
  return TRUE;
}

static gboolean
decode (TesseraTiffBlocks *self, gint64 index, guint8 *raw, GError **error)
{
  TIFF    *handle = self->tiff->handle;
  gboolean tiled  = TIFFIsTiled (handle);
  tmsize_t size
      = (tmsize_t) (tiled ? self->plane_bytes
                          : self->row_bytes * tessera_tiff_blocks_get_rect (self, index).height);

  tessera_tiff_listen (self->tiff, TRUE);
  /* A band that is left out beside others holds the no-data value, or else 0. */
  for (gint i = 0; i < count_planes (self); i++)
    if (lacks_plane (self, index, i) && self->samples.has_no_data && self->samples.no_data != 0)
      return tessera_fail (
          error, _ ("Parts of it have data in only some of its bands. Read one band at a time."));
    else if (lacks_plane (self, index, i))
      memset (raw + i * self->plane_bytes, 0, size);
    else if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip) (
                 handle, number_of (self, index, i), raw + i * self->plane_bytes, size)
                 != size
             || self->tiff->problem)
      return tessera_tiff_fail (self->tiff, error);
  return TRUE;
}

static gboolean
measure (TesseraTiffBlocks *self, TesseraRange *range, GError **error)
{
  for (gint64 i = 0; i < (gint64) self->across * self->down; i++)
    {
      TesseraRect rect = tessera_tiff_blocks_get_rect (self, i);

      if (is_missing (self, i))
        continue;
      if (! decode (self, i, self->raw, error))
        return FALSE;
      for (gint y = 0; y < rect.height; y++)
        tessera_samples_measure (&self->samples, self->raw + y * self->row_bytes,
                                 self->planar ? self->plane_bytes : 0, rect.width, range);
    }
  return TRUE;
}

static gboolean
read_block (TesseraTiffBlocks *self, gint64 index, guint8 *pixels, gsize stride, GError **error)
{
  TesseraRect rect = tessera_tiff_blocks_get_rect (self, index);

  if (is_missing (self, index))
    {
      for (gint y = 0; y < rect.height; y++)
        memset (pixels + y * stride, 0, rect.width * tessera_format_bytes (self->samples.format));
      return TRUE;
    }
  if (self->samples.as_they_are && ! self->planar && stride == self->row_bytes
      && rect.width == self->block_width
      && (rect.height == self->block_height || ! TIFFIsTiled (self->tiff->handle)))
    return decode (self, index, pixels, error);
  if (! decode (self, index, self->raw, error))
    return FALSE;
  for (gint y = 0; y < rect.height; y++)
    tessera_samples_convert (&self->samples, self->raw + y * self->row_bytes,
                             self->planar ? self->plane_bytes : 0, rect.width, pixels + y * stride);
  return TRUE;
}

static gboolean
apply_mask (const TesseraTiffBlocks *self,
            const TesseraRect       *rect,
            guint8                  *pixels,
            gsize                    stride,
            GError                 **error)
{
  const TesseraSurface *mask  = &self->mask->surface;
  gsize                 bytes = tessera_format_bytes (self->samples.format),
        step                  = tessera_format_bytes (mask->format);
  g_autofree guint8 *shown    = g_malloc (step * rect->width * rect->height);

  mask->read (mask, rect, shown, rect->width * step);
  for (gint y = 0; y < rect->height; y++)
    for (gint x = 0; x < rect->width; x++)
      if (! shown[((gsize) y * rect->width + x) * step])
        memset (pixels + y * stride + x * bytes, 0, bytes);
  return ! self->mask->error || tessera_fail (error, "%s", self->mask->error->message);
}

gboolean
tessera_tiff_blocks_read (TesseraTiffBlocks *self,
                          gint64             index,
                          guint8            *pixels,
                          gsize              stride,
                          GError           **error)
{
  TesseraRect rect = tessera_tiff_blocks_get_rect (self, index);

  return read_block (self, index, pixels, stride, error)
         && (! self->mask || apply_mask (self, &rect, pixels, stride, error));
}

static gboolean
lay_out (TesseraTiffBlocks *self, GError **error)
{
  TIFF    *handle = self->tiff->handle;
  gboolean tiled  = TIFFIsTiled (handle);
  guint32  width = 0, height = 0, block_width, block_height = 0;

  TIFFGetField (handle, TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField (handle, TIFFTAG_IMAGELENGTH, &height);
  block_width = width;
  if (tiled)
    TIFFGetField (handle, TIFFTAG_TILEWIDTH, &block_width);
  TIFFGetFieldDefaulted (handle, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &block_height);
  if (! tiled)
    block_height = MIN (block_height, height);
  if (block_width == 0 || block_height == 0
      || (gdouble) block_width * block_height > (gdouble) width * height + MOST_SPARE_PIXELS)
    return tessera_fail_damaged ("TIFF", _ ("its tiles do not fit its size"), error);
  if (! tessera_raster_check_size (block_width, block_height, error))
    return FALSE;

  self->width         = (gint) width;
  self->height        = (gint) height;
  self->block_width   = (gint) block_width;
  self->block_height  = (gint) block_height;
  self->across        = TESSERA_DIVIDE_UP (self->width, self->block_width);
  self->down          = TESSERA_DIVIDE_UP (self->height, self->block_height);
  self->samples.width = self->block_width;
  self->planar
      = self->samples.bands > 1
        && tessera_tiff_get_short (self->tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  self->row_bytes = TESSERA_DIVIDE_UP (
      (gsize) block_width * self->samples.bits * (self->planar ? 1 : self->samples.bands), 8);
  self->plane_bytes = self->row_bytes * block_height;
  return TRUE;
}

static gboolean
allocate (TesseraTiffBlocks *self, GError **error)
{
  gsize size = self->plane_bytes * count_planes (self);

  self->raw = g_try_malloc0 (size);
  return self->raw || tessera_fail_no_memory (size, error);
}

/* A block that the file lacks is read as zeros, which with alpha are transparent. */
static void
leave_out_missing (TesseraTiffBlocks *self, TesseraNotices *notices)
{
  gint64 missing = 0;

  for (gint64 i = 0; i < (gint64) self->across * self->down; i++)
    missing += is_missing (self, i);
  self->samples.has_gaps |= missing > 0;
  if (missing > 0 && ! self->samples.has_no_data)
    tessera_notices_add (notices, DOUBT,
                         N_ ("%.0f of its strips or tiles hold no data, and were left out."),
                         (gdouble) missing);
}

TesseraTiffBlocks *
tessera_tiff_blocks_new (TesseraTiff          *tiff,
                         const TesseraSamples *samples,
                         TesseraRaster        *picture,
                         GError              **error)
{
  g_autoptr (TesseraTiffBlocks) self  = g_new0 (TesseraTiffBlocks, 1);
  TesseraRange                  range = TESSERA_EMPTY_RANGE;
  gboolean                      measures;

  *self = (TesseraTiffBlocks){ tiff, *samples };
  if (! lay_out (self, error) || ! tessera_samples_choose_bands (&self->samples, error)
      || ! allocate (self, error))
    return NULL;
  measures = tessera_samples_need_range (&self->samples);
  if (measures && ! measure (self, &range, error))
    return NULL;
  leave_out_missing (self, &picture->notices);
  tessera_samples_choose_format (&self->samples, measures ? &range : NULL, picture);
  return g_steal_pointer (&self);
}

void
tessera_tiff_blocks_free (TesseraTiffBlocks *self)
{
  if (! self)
    return;
  if (self->mask)
    self->mask->free (self->mask);
  tessera_samples_clear (&self->samples);
  tessera_tiff_free (self->tiff);
  g_free (self->raw);
  g_free (self);
}
