#define _GNU_SOURCE /* NOLINT: for memmem */
#include "files/header.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "files/raster.h"

typedef struct
{
  const guint8 *bytes;
  guint64       size;
  gboolean      little_endian;
  gboolean      cut_off; /* something was looked for past the end */
} Reader;

static gboolean
expect (Reader *self, guint64 at, guint64 length)
{
  self->cut_off |= at > self->size || length > self->size - at;
  return ! self->cut_off;
}

static guint64
number (Reader *self, guint64 at, gint length)
{
  guint64 value = 0;

  if (expect (self, at, length))
    for (gint i = 0; i < length; i++)
      value = value << 8 | self->bytes[at + (self->little_endian ? length - 1 - i : i)];
  return value;
}

static void
read_png (Reader *file, TesseraHeader *header)
{
  *header = (TesseraHeader){ TRUE, number (file, 16, 4), number (file, 20, 4) };
}

static void
read_xcf (Reader *file, TesseraHeader *header)
{
  header->width  = number (file, 14, 4);
  header->height = number (file, 18, 4);
}

static void
read_psd (Reader *file, TesseraHeader *header)
{
  header->height = number (file, 14, 4);
  header->width  = number (file, 18, 4);
}

static void
read_gif (Reader *file, TesseraHeader *header)
{
  header->width  = number (file, 6, 2);
  header->height = number (file, 8, 2);
}

static void
read_bmp (Reader *file, TesseraHeader *header)
{
  guint64 compression;

  /* OS/2's shorter headers have another layout. */
  if (number (file, 14, 4) < 40)
    return;
  header->width  = number (file, 18, 4);
  header->height = llabs ((gint32) number (file, 22, 4));
  compression    = number (file, 30, 4);
  if (compression == 0 || compression == 3)
    expect (file, number (file, 10, 4), header->width * number (file, 28, 2) / 8 * header->height);
}

/* Only the extended form can claim more than 16383 pixels a side. */
static void
read_webp (Reader *file, TesseraHeader *header)
{
  if (expect (file, 8, MAX (number (file, 4, 4), 8)) && memcmp (file->bytes + 12, "VP8X", 4) == 0)
    {
      header->width  = number (file, 24, 3) + 1;
      header->height = number (file, 27, 3) + 1;
    }
}

static void
read_jpeg (Reader *file, TesseraHeader *header)
{
  for (guint64 at = 2; number (file, at, 1) == 0xff;)
    {
      guint64 marker = number (file, at + 1, 1);

      /* Pixel data starts here and never holds the end marker, so a file without one is cut off. */
      if (marker == 0xda)
        {
          file->cut_off = ! memmem (file->bytes + at, file->size - at, "\xff\xd9", 2);
          return;
        }
      if ((marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc)
        {
          header->height = number (file, at + 5, 2);
          header->width  = number (file, at + 7, 2);
        }
      at += marker == 0xff ? 1 : 2 + number (file, at + 2, 2);
    }
}

typedef struct
{
  guint64 at, count;
  gint    length;
} TiffField;

/* `word` is the length of an offset: 8 in BigTIFF.  A missing tag has no values. */
static TiffField
find_tiff_field (Reader *file, gint word, guint64 tag)
{
  gint    lead      = word == 8 ? 8 : 2;
  guint64 directory = number (file, word, word);
  guint64 entries   = number (file, directory, lead);

  for (guint64 i = 0; i < entries && ! file->cut_off; i++)
    {
      guint64   entry = directory + lead + i * (4 + 2 * word);
      guint64   type  = number (file, entry + 2, 2);
      TiffField field = { entry + 4 + word, number (file, entry + 4, word),
                          type == 3 ? 2 : (type == 16 ? 8 : 4) };

      if (number (file, entry, 2) != tag)
        continue;
      if (field.count > (guint64) (word / field.length))
        field.at = number (file, field.at, word);
      return field;
    }
  return (TiffField){ 0 };
}

static guint64
tiff_value (Reader *file, TiffField field, guint64 index)
{
  return index < field.count ? number (file, field.at + index * field.length, field.length) : 0;
}

static void
read_tiff (Reader *file, TesseraHeader *header)
{
  /* The tags of the offsets and lengths of strips, and of tiles. */
  static const guint64 pieces[][2] = { { 273, 279 }, { 324, 325 } };
  gint                 word        = number (file, 2, 2) == 43 ? 8 : 4;

  header->width  = tiff_value (file, find_tiff_field (file, word, 256), 0);
  header->height = tiff_value (file, find_tiff_field (file, word, 257), 0);
  for (gsize p = 0; p < G_N_ELEMENTS (pieces); p++)
    {
      TiffField offsets = find_tiff_field (file, word, pieces[p][0]);
      TiffField lengths = find_tiff_field (file, word, pieces[p][1]);

      for (guint64 i = 0; i < offsets.count && ! file->cut_off; i++)
        expect (file, tiff_value (file, offsets, i), tiff_value (file, lengths, i));
    }
}

static const struct
{
  const gchar *signature;
  gsize        at;
  gboolean     little_endian;
  void (*read) (Reader *file, TesseraHeader *header);
} formats[] = {
  { "\x89PNG", 0, FALSE, read_png },  { "\xff\xd8\xff", 0, FALSE, read_jpeg },
  { "II*", 0, TRUE, read_tiff },      { "II+", 0, TRUE, read_tiff },
  { "MM", 0, FALSE, read_tiff },      { "WEBP", 8, TRUE, read_webp },
  { "gimp xcf", 0, FALSE, read_xcf }, { "8BPS", 0, FALSE, read_psd },
  { "GIF8", 0, TRUE, read_gif },      { "BM", 0, TRUE, read_bmp },
};

static GMappedFile *
map_file (const gchar *path, GError **error)
{
  /* Opening a pipe would wait for a writer. */
  gint         fd     = g_open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC, 0);
  GMappedFile *mapped = NULL;
  struct stat  status;

  if (fd < 0 || fstat (fd, &status) != 0)
    tessera_fail (error, TESSERA_ERROR_FAILED, "%s.", g_strerror (errno));
  else if (! S_ISREG (status.st_mode))
    tessera_fail (error, TESSERA_ERROR_FAILED, _ ("It is not an ordinary file."));
  else if (status.st_size == 0)
    tessera_fail (error, TESSERA_ERROR_FAILED, _ ("The file is empty."));
  else
    mapped = g_mapped_file_new_from_fd (fd, FALSE, error);
  if (fd >= 0)
    g_close (fd, NULL);
  return mapped;
}

gboolean
tessera_header_read (TesseraHeader *self, const gchar *path, GError **error)
{
  g_autoptr (GMappedFile) mapped = map_file (path, error);
  Reader                  file;

  *self = (TesseraHeader){ 0 };
  if (! mapped)
    return FALSE;
  file = (Reader){ (guint8 *) g_mapped_file_get_contents (mapped),
                   g_mapped_file_get_length (mapped) };
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      gsize length = strlen (formats[i].signature);

      if (file.size >= formats[i].at + length
          && memcmp (file.bytes + formats[i].at, formats[i].signature, length) == 0)
        {
          file.little_endian = formats[i].little_endian;
          formats[i].read (&file, self);
          break;
        }
    }
  return tessera_raster_check_size (self->width, self->height, error)
         && (! file.cut_off || tessera_fail_cut_off (error));
}

gboolean
tessera_fail_cut_off (GError **error)
{
  return tessera_fail (error, TESSERA_ERROR_FAILED, _ ("The file is cut off."));
}
