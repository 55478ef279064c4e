#include "files/pictures/header.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/paths.h"
#include "files/record.h"

typedef struct
{
  const guint8 *bytes;
  guint64       size;
  gboolean      little_endian;
  gboolean      cut_off; /* something was looked for past the end */
  gchar        *record;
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
look_for_record (Reader *file, guint64 at, guint64 length)
{
  if (! file->record && expect (file, at, length))
    file->record = tessera_record_from_comment ((const gchar *) file->bytes + at, (gssize) length);
}

/* A text chunk holds its key, a zero and its text.  libpng finds what is wrong with the chunks. */
static void
read_png (Reader *file, TesseraPage *page)
{
  *page = (TesseraPage){ number (file, 16, 4), number (file, 20, 4) };
  for (guint64 at = 8; at + 8 <= file->size && memcmp (file->bytes + at + 4, "IDAT", 4) != 0;
       at += 12 + number (file, at, 4))
    if (memcmp (file->bytes + at + 4, "tEXt", 4) == 0)
      look_for_record (file, at + 8, number (file, at, 4));
}

static void
read_xcf (Reader *file, TesseraPage *page)
{
  page->width  = number (file, 14, 4);
  page->height = number (file, 18, 4);
}

static void
read_psd (Reader *file, TesseraPage *page)
{
  page->height = number (file, 14, 4);
  page->width  = number (file, 18, 4);
}

/* Passes over pieces that each begin with their length, up to an empty one. */
static guint64
skip_gif_data (Reader *file, guint64 at)
{
  while (number (file, at, 1) > 0)
    at += 1 + number (file, at, 1);
  return at + 1;
}

static guint64
size_of_gif_palette (guint64 flags)
{
  return flags & 0x80 ? 6 << (flags & 7) : 0;
}

static void
read_gif (Reader *file, TesseraPage *page)
{
  guint64 at = 13 + size_of_gif_palette (number (file, 10, 1));

  page->width  = number (file, 6, 2);
  page->height = number (file, 8, 2);
  /* After any extensions comes the first frame, which is the one that is used. */
  while (number (file, at, 1) == '!')
    at = skip_gif_data (file, at + 2);
  if (number (file, at, 1) == ',')
    skip_gif_data (file, at + 11 + size_of_gif_palette (number (file, at + 9, 1)));
}

static void
read_bmp (Reader *file, TesseraPage *page)
{
  guint64 compression;

  /* OS/2's shorter headers have another layout. */
  if (number (file, 14, 4) < 40)
    return;
  page->width      = number (file, 18, 4);
  page->height     = llabs ((gint32) number (file, 22, 4));
  compression      = number (file, 30, 4);
  page->resolution = tessera_scale_new (TESSERA_SCALE_RESOLUTION, (gint32) number (file, 38, 4),
                                        (gint32) number (file, 42, 4), 100);
  /* Rows are padded to four bytes, unless they are compressed. */
  expect (file, number (file, 10, 4),
          compression == 0 || compression == 3
              ? TESSERA_DIVIDE_UP (page->width * number (file, 28, 2), 32) * 4 * page->height
              : number (file, 34, 4));
}

/* The next number of a PNM file's header, which leaves `at` after it. */
static guint64
read_pnm_number (Reader *file, guint64 *at)
{
  guint64 value = 0;

  for (gboolean in_comment = FALSE;
       ! file->cut_off && (in_comment || ! g_ascii_isdigit (number (file, *at, 1))); ++*at)
    in_comment = number (file, *at, 1) == '#' || (in_comment && number (file, *at, 1) != '\n');
  for (; g_ascii_isdigit (number (file, *at, 1)); ++*at)
    value = MIN (value * 10 + number (file, *at, 1) - '0', G_MAXUINT32);
  return value;
}

/* P1 and P4 have bits, P2 and P5 grey, and P3 and P6 RGB.  The first three are text. */
static void
read_pnm (Reader *file, TesseraPage *page)
{
  guint64 kind = number (file, 1, 1) - '1', at = 2, channels = kind % 3 == 2 ? 3 : 1, white,
          found = 0;

  page->width       = read_pnm_number (file, &at);
  page->height      = read_pnm_number (file, &at);
  white             = kind % 3 == 0 ? 1 : read_pnm_number (file, &at);
  page->is_rescaled = white != 1 && white != 255 && white != 65535;
  if (kind >= 3)
    {
      expect (file, at + 1,
              TESSERA_DIVIDE_UP (page->width * channels
                                     * (kind == 3     ? 1
                                        : white > 255 ? 16
                                                      : 8),
                                 8)
                  * page->height);
      return;
    }
  /* Bits need no spaces between them. */
  for (; at < file->size; at++)
    found += g_ascii_isdigit (file->bytes[at])
             && (kind == 0 || ! g_ascii_isdigit (file->bytes[at - 1]));
  file->cut_off |= found < page->width * page->height * channels;
}

static void
read_tga (Reader *file, TesseraPage *page)
{
  guint64 palette = number (file, 5, 2) * TESSERA_DIVIDE_UP (number (file, 7, 1), 8);
  guint64 at      = 18 + number (file, 0, 1) + palette,
          bytes   = TESSERA_DIVIDE_UP (number (file, 16, 1), 8);

  page->width  = number (file, 12, 2);
  page->height = number (file, 14, 2);
  if (number (file, 2, 1) <= 3)
    expect (file, at, page->width * page->height * bytes);
  else
    /* Each run has its length, and then one pixel to repeat or all its pixels. */
    for (guint64 done = 0, run; done < page->width * page->height && ! file->cut_off; done += run)
      {
        guint64 head = number (file, at, 1);

        run = (head & 0x7f) + 1;
        at += 1 + (head & 0x80 ? 1 : run) * bytes;
        expect (file, at, 0);
      }
}

/* It ends with seven zeros and a one. */
static void
read_qoi (Reader *file, TesseraPage *page)
{
  page->width  = number (file, 4, 4);
  page->height = number (file, 8, 4);
  file->cut_off |= number (file, file->size - 8, 8) != 1;
}

/* GIMP spreads the numbers of FITS and DICOM files over its own range. */
static void
read_rescaled (Reader *file, TesseraPage *page)
{
  page->is_rescaled = TRUE;
}

/* Only the extended form can claim more than 16383 pixels a side. */
static void
read_webp (Reader *file, TesseraPage *page)
{
  if (expect (file, 8, MAX (number (file, 4, 4), 8)) && memcmp (file->bytes + 12, "VP8X", 4) == 0)
    {
      page->width  = number (file, 24, 3) + 1;
      page->height = number (file, 27, 3) + 1;
    }
}

static void
read_jpeg (Reader *file, TesseraPage *page)
{
  for (guint64 at = 2; number (file, at, 1) == 0xff;)
    {
      guint64 marker = number (file, at + 1, 1);

      /* The pixels start here, and libjpeg finds what is wrong with them. */
      if (marker == 0xda)
        return;
      if (marker == 0xfe && number (file, at + 2, 2) > 2)
        look_for_record (file, at + 4, number (file, at + 2, 2) - 2);
      if ((marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc)
        {
          page->height = number (file, at + 5, 2);
          page->width  = number (file, at + 7, 2);
        }
      at += marker == 0xff ? 1 : 2 + number (file, at + 2, 2);
    }
}

typedef struct
{
  const gchar *signature;
  gsize        length, at;
  gboolean     little_endian;
  void (*read) (Reader *file, TesseraPage *page);
  TesseraFileType type;
} Format;

/* clang-format off */
#define SIGNATURE(text) text, sizeof (text) - 1

static const Format formats[] = {
  { SIGNATURE ("\x89PNG"), 0, FALSE, read_png, TESSERA_FILE_PNG },
  { SIGNATURE ("\xff\xd8\xff"), 0, FALSE, read_jpeg, TESSERA_FILE_JPEG },
  { SIGNATURE ("II*\0"), .type = TESSERA_FILE_TIFF },
  { SIGNATURE ("II+\0"), .type = TESSERA_FILE_TIFF },
  { SIGNATURE ("MM\0*"), .type = TESSERA_FILE_TIFF },
  { SIGNATURE ("MM\0+"), .type = TESSERA_FILE_TIFF },
  { SIGNATURE ("WEBP"), 8, TRUE, read_webp },
  { SIGNATURE ("gimp xcf"), 0, FALSE, read_xcf },
  { SIGNATURE ("8BPS"), 0, FALSE, read_psd },
  { SIGNATURE ("GIF8"), 0, TRUE, read_gif },
  { SIGNATURE ("BM"), 0, TRUE, read_bmp },
  { SIGNATURE ("qoif"), 0, FALSE, read_qoi },
  { SIGNATURE ("SIMPLE  ="), 0, FALSE, read_rescaled },
  { SIGNATURE ("DICM"), 128, FALSE, read_rescaled },
  { SIGNATURE ("P1"), 0, FALSE, read_pnm },
  { SIGNATURE ("P2"), 0, FALSE, read_pnm },
  { SIGNATURE ("P3"), 0, FALSE, read_pnm },
  { SIGNATURE ("P4"), 0, FALSE, read_pnm },
  { SIGNATURE ("P5"), 0, FALSE, read_pnm },
  { SIGNATURE ("P6"), 0, FALSE, read_pnm },
};
/* clang-format on */

/* Camera raw files are TIFF too, but what they hold as a page is only a preview. */
#define CAMERA_RAW " dng nef nrw cr2 arw sr2 srf pef srw erf kdc dcr mef mos iiq 3fr "

static const Format *
find_format (const Reader *file, const gchar *path)
{
  static const Format tga = { .little_endian = TRUE, .read = read_tga }, unknown = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (formats) && ! tessera_has_extension (path, CAMERA_RAW); i++)
    if (file->size >= formats[i].at + formats[i].length
        && memcmp (file->bytes + formats[i].at, formats[i].signature, formats[i].length) == 0)
      return &formats[i];
  return tessera_has_extension (path, " tga ") ? &tga : &unknown;
}

static GMappedFile *
map_file (const gchar *path, GError **error)
{
  GStatBuf status;

  /* Opening a pipe would wait for a writer. */
  if (g_stat (path, &status) != 0 || ! tessera_can_read (path))
    tessera_fail (error, "%s.", g_strerror (errno));
  else if (! g_file_test (path, G_FILE_TEST_IS_REGULAR))
    tessera_fail (error, _ ("It is not an ordinary file."));
  else if (status.st_size == 0)
    tessera_fail (error, _ ("The file is empty."));
  else
    return g_mapped_file_new (path, FALSE, error);
  return NULL;
}

gboolean
tessera_header_read (const gchar     *path,
                     TesseraContents *contents,
                     TesseraPage     *page,
                     GError         **error)
{
  g_autoptr (GMappedFile) mapped = map_file (path, error);
  const Format           *format;
  Reader                  file;

  if (! mapped)
    return FALSE;
  file               = (Reader){ (guint8 *) g_mapped_file_get_contents (mapped),
                                 g_mapped_file_get_length (mapped) };
  format             = find_format (&file, path);
  contents->type     = format->type;
  file.little_endian = format->little_endian;
  if (format->read)
    format->read (&file, page);
  contents->record = file.record;
  return tessera_raster_check_size (page->width, page->height, error)
         && (! file.cut_off || tessera_fail_cut_off (error));
}

gboolean
tessera_fail_cut_off (GError **error)
{
  return tessera_fail (error, _ ("The file is cut off."));
}

gboolean
tessera_fail_damaged (const gchar *format_name, const gchar *detail, GError **error)
{
  return tessera_fail (error, _ ("The %s file is damaged (%s)."), format_name, detail);
}

gboolean
tessera_fail_unsupported (const gchar *format_name, const gchar *detail, GError **error)
{
  return tessera_fail (error, _ ("This kind of %s file cannot be read (%s)."), format_name, detail);
}
