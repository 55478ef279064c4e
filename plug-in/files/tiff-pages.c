/* Which directories of a TIFF file are pages, and the scale of each. */
#include <math.h>
#include <string.h>

#include "files/calibration.h"
#include "files/header.h"
#include "files/ome.h"
#include "files/readers.h"
#include "files/tiff-file.h"

/* A page with more bytes than this is read in bands. */
#define MOST_HELD_BYTES 150e6
#define MOST_STREAMED_PIXELS 50e9

enum
{
  TAG_PIXEL_SCALE    = 33550,
  TAG_TRANSFORMATION = 34264,
  TAG_GEO_KEYS       = 34735,
  TAG_GEO_DOUBLES    = 34736
};

typedef struct
{
  TesseraTiff     *tiff;
  TesseraContents *contents;
  gchar           *description; /* the first of ImageJ's; it holds for later pages too */
  TesseraOme      *ome;
  guint            index;   /* of the directory */
  TesseraPage      reduced; /* the largest directory that is no page */
  TesseraPage      tiled;   /* the last directory that had tiles */
} Lister;

static TesseraResolution
get_resolution (const TesseraTiff *tiff)
{
  gfloat   x = 0, y = 0;
  guint16  unit;
  gboolean has_unit = TIFFGetField (tiff->handle, TIFFTAG_RESOLUTIONUNIT, &unit);

  TIFFGetField (tiff->handle, TIFFTAG_XRESOLUTION, &x);
  TIFFGetField (tiff->handle, TIFFTAG_YRESOLUTION, &y);
  /* Without the tag, TIFF means inches.  But 1 by 1 then only says that pixels are square. */
  if (! has_unit)
    unit = x == 1 ? RESUNIT_NONE : RESUNIT_INCH;
  return (TesseraResolution){ tessera_tiff_widen (x), tessera_tiff_widen (y),
                              tessera_tiff_unit_to_cm (unit) };
}

static void
note_description (Lister *self)
{
  const gchar *text = NULL;

  if (self->description || self->ome
      || ! TIFFGetField (self->tiff->handle, TIFFTAG_IMAGEDESCRIPTION, &text))
    return;
  self->ome = tessera_ome_parse (text);
  if (tessera_is_imagej_description (text))
    self->description = g_strdup (text);
}

static TesseraScale
find_scale (const Lister *self, const TesseraPage *page)
{
  const TesseraTiff *tiff       = self->tiff;
  TesseraResolution  resolution = get_resolution (tiff);
  TesseraGeoTags     geo;
  TesseraScale       scale;

  geo.keys    = tessera_tiff_get_values (tiff, TAG_GEO_KEYS, TIFF_SHORT, &geo.n_keys);
  geo.doubles = tessera_tiff_get_values (tiff, TAG_GEO_DOUBLES, TIFF_DOUBLE, &geo.n_doubles);
  geo.pixel_scale
      = tessera_tiff_get_values (tiff, TAG_PIXEL_SCALE, TIFF_DOUBLE, &geo.n_pixel_scale);
  geo.transformation
      = tessera_tiff_get_values (tiff, TAG_TRANSFORMATION, TIFF_DOUBLE, &geo.n_transformation);
  if (tessera_calibrate_by_geotiff (&geo, &scale)
      || (self->ome
          && tessera_calibrate_by_ome (self->ome, self->index, page->width, page->height, &scale))
      || (self->description
          && tessera_calibrate_by_imagej (self->description, &resolution, &scale)))
    return scale;
  return tessera_scale_from_resolution (&resolution);
}

/* Slide scanners leave the levels of their pyramids unmarked.  An OME file marks its own. */
static gboolean
is_next_level (const TesseraPage *larger, const TesseraPage *page)
{
  gdouble factor = round ((gdouble) larger->width / (gdouble) page->width);

  return factor >= 2 && fabs ((gdouble) larger->width / factor - (gdouble) page->width) < 1
         && fabs ((gdouble) larger->height / factor - (gdouble) page->height) < 1;
}

static gboolean
is_page (Lister *self, const TesseraPage *page, guint32 kind)
{
  gboolean tiled = TIFFIsTiled (self->tiff->handle);
  gboolean level = tiled && ! self->ome && is_next_level (&self->tiled, page);

  if (tiled)
    self->tiled = *page;
  return ! level && ! (kind & FILETYPE_REDUCEDIMAGE);
}

static gboolean
is_all_there (const TesseraTiff *tiff, GError **error)
{
  TIFF   *handle = tiff->handle;
  guint32 n      = TIFFIsTiled (handle) ? TIFFNumberOfTiles (handle) : TIFFNumberOfStrips (handle);

  for (guint32 i = 0; i < n; i++)
    {
      guint64 start = TIFFGetStrileOffset (handle, i), length = TIFFGetStrileByteCount (handle, i);

      if (start > tiff->size || length > tiff->size - start)
        return tessera_fail_cut_off (error);
    }
  return TRUE;
}

static gboolean
check_size (const TesseraPage *page, GError **error)
{
  if (MAX (page->width, page->height) <= TESSERA_LONGEST_SIDE
      && (gdouble) (page->width * page->height) <= MOST_STREAMED_PIXELS)
    return TRUE;
  return tessera_fail (
      error, TESSERA_ERROR_FAILED,
      _ ("%.0fx%.0f pixels are too many: the limit for TIFF is %.0f gigapixels, and %d pixels along a side."),
      (gdouble) page->width, (gdouble) page->height, MOST_STREAMED_PIXELS / 1e9,
      TESSERA_LONGEST_SIDE);
}

static gboolean
add_directory (Lister *self, GError **error)
{
  const TesseraTiff *tiff  = self->tiff;
  guint32            width = 0, height = 0, kind = 0;
  TesseraPage        page;
  gdouble            bytes;

  TIFFGetField (tiff->handle, TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField (tiff->handle, TIFFTAG_IMAGELENGTH, &height);
  TIFFGetField (tiff->handle, TIFFTAG_SUBFILETYPE, &kind);
  bytes = (gdouble) width * height * MIN (tessera_tiff_get_short (tiff, TIFFTAG_SAMPLESPERPIXEL), 4)
          * ceil (tessera_tiff_get_short (tiff, TIFFTAG_BITSPERSAMPLE) / 8.0);
  page = (TesseraPage){ width, height, TIFFCurrentDirOffset (tiff->handle),
                        bytes > MOST_HELD_BYTES };
  if (width == 0 || height == 0)
    return tessera_fail_damaged ("TIFF", _ ("a page has no pixels"), error);
  if (! check_size (&page, error) || ! is_all_there (tiff, error))
    return FALSE;
  note_description (self);
  page.scale = find_scale (self, &page);

  if (kind & FILETYPE_MASK)
    tessera_notices_add (&self->contents->notices,
                         _ ("It has a separate mask, which was not applied."));
  else if (is_page (self, &page, kind))
    g_array_append_val (self->contents->pages, page);
  else if (page.width > self->reduced.width)
    self->reduced = page;
  return TRUE;
}

static gboolean
list_directories (Lister *self, GError **error)
{
  GArray *pages = self->contents->pages;
  guint   stated;

  for (;; self->index++)
    {
      if (! add_directory (self, error))
        return FALSE;
      if (TIFFLastDirectory (self->tiff->handle))
        break;
      tessera_tiff_listen (self->tiff, FALSE);
      if (! TIFFReadDirectory (self->tiff->handle))
        return tessera_tiff_fail (self->tiff, error);
    }

  if (pages->len == 0 && self->reduced.width > 0)
    g_array_append_val (pages, self->reduced);
  /* ImageJ gives a stack of over 4 GB only one directory, for its first picture. */
  stated = self->description ? tessera_imagej_count_images (self->description) : 0;
  if (stated > pages->len)
    tessera_notices_add (
        &self->contents->notices,
        _ ("By ImageJ's description it has %u pictures, of which only %u can be read as pages."),
        stated, pages->len);
  return pages->len > 0 || tessera_fail_damaged ("TIFF", _ ("it has no page"), error);
}

gboolean
tessera_tiff_list_pages (const gchar *path, TesseraContents *contents, GError **error)
{
  g_autoptr (TesseraTiff) tiff    = tessera_tiff_open (path, error);
  Lister                  self    = { tiff, contents };
  gboolean                success = tiff && list_directories (&self, error);

  g_free (self.description);
  tessera_ome_free (self.ome);
  return success;
}
