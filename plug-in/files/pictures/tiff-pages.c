/* Which directories of a TIFF file are pages, and the scale of each. */
#include <math.h>
#include <string.h>

#include "files/pictures/calibration.h"
#include "files/pictures/header.h"
#include "files/pictures/instruments.h"
#include "files/pictures/ome.h"
#include "files/pictures/readers.h"
#include "files/pictures/tiff-file.h"
#include "files/record.h"

/* A page with more bytes than this is read in bands. */
#define MOST_HELD_BYTES 150e6
#define MOST_STREAMED_PIXELS 50e9
/* These keep a damaged file from taking long, or much memory. */
#define MOST_SUBDIRECTORIES 32
#define MOST_PLANES 1000000

enum
{
  TAG_PIXEL_SCALE    = 33550,
  TAG_TRANSFORMATION = 34264,
  TAG_GEO_KEYS       = 34735,
  TAG_GEO_DOUBLES    = 34736,
  TAG_GEO_TEXTS      = 34737
};

typedef struct
{
  const gchar     *path;
  TesseraTiff     *tiff;
  TesseraContents *contents;
  guint            index;   /* of the directory */
  TesseraPage      reduced; /* the largest directory that is no page */
  TesseraPage      tiled;   /* the last directory that had tiles */

  /* What one directory says, and holds for the later ones too. */
  gchar      *imagej; /* its description */
  TesseraOme *ome;
  gboolean    is_lsm, is_slide;
  gboolean    is_edited; /* a picture editor has saved the file */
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

static gboolean
has_field (const TesseraTiff *tiff, guint32 tag)
{
  return *tessera_tiff_get_text (tiff, tag) != '\0';
}

/* Picture editors copy a calibration as it is, whatever they do to the picture.  They give
 * themselves away by fields that ImageJ and GDAL never write.
 */
static gboolean
is_from_editor (const TesseraTiff *tiff, gboolean has_imagej_description)
{
  guint16 page, pages;

  return has_field (tiff, TIFFTAG_PAGENAME)
         || g_regex_match_simple ("GIMP|Photoshop|Magick",
                                  tessera_tiff_get_text (tiff, TIFFTAG_SOFTWARE), G_REGEX_RAW, 0)
         || (has_imagej_description
             && (has_field (tiff, TIFFTAG_DOCUMENTNAME)
                 || TIFFGetField (tiff->handle, TIFFTAG_PAGENUMBER, &page, &pages)));
}

static gboolean
note_description (Lister *self, GError **error)
{
  const TesseraTiff *tiff = self->tiff;
  const gchar       *text = tessera_tiff_get_text (tiff, TIFFTAG_IMAGEDESCRIPTION);
  g_autofree gchar  *name = g_path_get_basename (self->path);

  if (self->imagej || self->ome)
    return TRUE;
  self->ome    = tessera_ome_parse (text, name);
  self->imagej = tessera_is_imagej_description (text) ? g_strdup (text) : NULL;
  self->is_edited |= is_from_editor (tiff, self->imagej != NULL);
  self->is_lsm |= tessera_is_lsm (tiff);
  self->is_slide |= tessera_is_aperio (tiff);
  return ! self->ome || ! tessera_ome_is_broken (self->ome)
         || tessera_fail_damaged ("TIFF", _ ("its OME description is cut off or faulty"), error);
}

static gboolean
calibrate_by_map (const TesseraTiff *tiff, TesseraScale *scale)
{
  TesseraGeoTags geo;

  geo.keys    = tessera_tiff_get_values (tiff, TAG_GEO_KEYS, TIFF_SHORT, &geo.n_keys);
  geo.doubles = tessera_tiff_get_values (tiff, TAG_GEO_DOUBLES, TIFF_DOUBLE, &geo.n_doubles);
  geo.texts   = tessera_tiff_get_values (tiff, TAG_GEO_TEXTS, TIFF_ASCII, &geo.n_texts);
  geo.pixel_scale
      = tessera_tiff_get_values (tiff, TAG_PIXEL_SCALE, TIFF_DOUBLE, &geo.n_pixel_scale);
  geo.transformation
      = tessera_tiff_get_values (tiff, TAG_TRANSFORMATION, TIFF_DOUBLE, &geo.n_transformation);
  return tessera_calibrate_by_geotiff (&geo, scale);
}

static void
find_scale (const Lister *self, const TesseraTiff *tiff, TesseraPage *page)
{
  const TesseraPage *first      = (const TesseraPage *) self->contents->pages->data;
  TesseraResolution  resolution = get_resolution (tiff);
  TesseraScale      *scale      = &page->scale;

  page->resolution = tessera_scale_from_resolution (&resolution);
  if (calibrate_by_map (tiff, scale)
      || (self->ome
          && tessera_calibrate_by_ome (self->ome, self->index, page->width, page->height, scale))
      || (self->imagej
          && tessera_calibrate_by_imagej (self->imagej, &resolution, page->width, page->height,
                                          scale))
      || tessera_calibrate_by_instrument (tiff, page->width, page->height, scale))
    {
      if (self->is_edited && scale->origin != TESSERA_SCALE_NONE)
        *scale = tessera_scale_refused (N_ (
            "A picture editor has saved the file again, so the calibration in it may no longer hold, and is not used."));
    }
  /* Only the first directory of such a stack is calibrated. */
  else if (self->is_lsm && first && first->width == page->width && first->height == page->height)
    *scale = first->scale;
  /* The number is in ImageJ's unit, whatever its tag says. */
  if (self->imagej && tessera_imagej_has_unit (self->imagej))
    page->resolution = fabs (scale->x / page->resolution.x - 1) < 1e-6
                           ? page->resolution
                           : (TesseraScale){ TESSERA_SCALE_NONE };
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
  return ! level && ! (kind & FILETYPE_REDUCEDIMAGE) && ! (self->is_slide && self->index > 0);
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
      error,
      _ ("%.0fx%.0f pixels are too many: the limit for TIFF is %.0f gigapixels, and %d pixels along a side."),
      (gdouble) page->width, (gdouble) page->height, MOST_STREAMED_PIXELS / 1e9,
      TESSERA_LONGEST_SIDE);
}

/* Describes the directory that `tiff` is at. */
static gboolean
read_directory (const Lister *self, const TesseraTiff *tiff, TesseraPage *page, GError **error)
{
  guint32 width = 0, height = 0;
  gint    bits = tessera_tiff_get_short (tiff, TIFFTAG_BITSPERSAMPLE);
  gdouble bytes;

  TIFFGetField (tiff->handle, TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField (tiff->handle, TIFFTAG_IMAGELENGTH, &height);
  bytes = (gdouble) width * height * MIN (tessera_tiff_get_short (tiff, TIFFTAG_SAMPLESPERPIXEL), 4)
          * ceil (bits / 8.0);
  *page = (TesseraPage){ width,
                         height,
                         .offset    = TIFFCurrentDirOffset (tiff->handle),
                         .streams   = bytes > MOST_HELD_BYTES,
                         .has_lut   = self->imagej || self->ome || self->is_lsm,
                         .directory = self->index,
                         .bands = MAX (tessera_tiff_get_short (tiff, TIFFTAG_SAMPLESPERPIXEL), 1) };
  if (self->imagej && bits <= 16)
    page->density = tessera_imagej_get_density (self->imagej);
  page->is_rescaled = page->density.gain != 0 || page->density.is_curved || (bits > 8 && bits < 16)
                      || tessera_tiff_get_short (tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT;
  if (width == 0 || height == 0)
    return tessera_fail_damaged ("TIFF", _ ("a page has no pixels"), error);
  find_scale (self, tiff, page);
  return check_size (page, error) && is_all_there (tiff, error);
}

static guint32
get_kind (const TesseraTiff *tiff)
{
  guint32 kind = 0;

  TIFFGetField (tiff->handle, TIFFTAG_SUBFILETYPE, &kind);
  return kind;
}

/* Some programs put a thumbnail first, and the picture in a directory under it.  A larger picture
 * that is found there takes the place of `page`.
 */
static gboolean
look_below (const Lister *self, TesseraPage *page, guint32 *kind, GError **error)
{
  guint16        n       = 0;
  const guint64 *offsets = NULL;

  TIFFGetField (self->tiff->handle, TIFFTAG_SUBIFD, &n, &offsets);
  for (guint i = 0; i < MIN (n, MOST_SUBDIRECTORIES); i++)
    {
      g_autoptr (TesseraTiff) below = tessera_tiff_open (self->path, offsets[i], error);
      TesseraPage             found;

      if (! below || ! read_directory (self, below, &found, error))
        return FALSE;
      if (found.width > page->width && ! (get_kind (below) & FILETYPE_MASK))
        {
          *page = found;
          *kind = get_kind (below);
        }
    }
  return TRUE;
}

/* A mask follows its page, or that page's pyramid.  The masks of the pyramid's levels are smaller.
 */
static gboolean
add_mask (const Lister *self, const TesseraPage *mask, guint32 kind, GError **error)
{
  GArray      *pages = self->contents->pages;
  TesseraPage *page  = pages->len ? &g_array_index (pages, TesseraPage, pages->len - 1) : NULL;

  if (kind & FILETYPE_REDUCEDIMAGE)
    return TRUE;
  if (! page || page->width != mask->width || page->height != mask->height
      || tessera_tiff_get_short (self->tiff, TIFFTAG_BITSPERSAMPLE) > 8)
    return tessera_fail_unsupported ("TIFF", _ ("a mask that does not fit the page before it"),
                                     error);
  page->mask_offset = mask->offset;
  return TRUE;
}

static gboolean
add_directory (Lister *self, GError **error)
{
  guint32     kind = get_kind (self->tiff);
  TesseraPage page;

  if (! note_description (self, error) || ! read_directory (self, self->tiff, &page, error))
    return FALSE;
  if (kind & FILETYPE_MASK)
    return add_mask (self, &page, kind, error);
  if (! look_below (self, &page, &kind, error))
    return FALSE;
  if (is_page (self, &page, kind))
    g_array_append_val (self->contents->pages, page);
  else if (page.width > self->reduced.width)
    self->reduced = page;
  return TRUE;
}

/* MetaMorph, and ImageJ for a stack of over 4 GB, write only the first plane's directory.  The
 * other planes follow that one's pixels.
 */
static void
add_following_planes (const Lister *self)
{
  TIFF       *handle = self->tiff->handle;
  GArray     *pages  = self->contents->pages;
  TesseraPage page   = g_array_index (pages, TesseraPage, 0);
  guint64     start = TIFFGetStrileOffset (handle, 0), bytes = 0;

  if (TIFFIsTiled (handle)
      || tessera_tiff_get_short (self->tiff, TIFFTAG_COMPRESSION) != COMPRESSION_NONE)
    return;
  for (guint32 i = 0; i < TIFFNumberOfStrips (handle); i++)
    if (TIFFGetStrileOffset (handle, i) == start + bytes)
      bytes += TIFFGetStrileByteCount (handle, i);
    else
      return;
  /* A page that was cut out of a stack keeps its description, and may have its directory here. */
  if (bytes == 0 || (self->tiff->size - start) / bytes < self->contents->n_stated
      || (page.offset > start && page.offset < start + bytes * self->contents->n_stated))
    return;
  while (pages->len < MIN (self->contents->n_stated, MOST_PLANES))
    {
      page.shift += bytes;
      g_array_append_val (pages, page);
    }
}

/* A file that holds only one channel of a larger set is no hyperstack. */
static void
find_places (const Lister *self)
{
  TesseraPage *pages  = (TesseraPage *) self->contents->pages->data;
  guint        n      = self->contents->pages->len;
  gboolean     differ = FALSE, all_known = ! self->is_edited;

  for (guint i = 0; i < n && all_known; i++)
    {
      if (self->ome)
        pages[i].place = tessera_ome_find_place (self->ome, pages[i].directory, pages[i].bands);
      else if (self->imagej && pages[i].bands == 1)
        pages[i].place = tessera_imagej_find_place (self->imagej, i);
      all_known = pages[i].place.first_band > 0;
      differ |= pages[i].place.first_band != pages[0].place.first_band;
    }
  for (guint i = 0; i < n && ! (differ && all_known); i++)
    pages[i].place = (TesseraPlace){ 0 };
}

static gboolean
list_directories (Lister *self, GError **error)
{
  TesseraContents *contents = self->contents;
  GArray          *pages    = contents->pages;

  contents->record
      = tessera_record_from_comment (tessera_tiff_get_text (self->tiff, TIFFTAG_SOFTWARE), -1);
  contents->n_stated = tessera_metamorph_count_planes (self->tiff);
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
  if (pages->len == 0)
    return tessera_fail_damaged ("TIFF", _ ("it has no page"), error);
  if (self->imagej && ! self->is_edited)
    contents->n_stated = tessera_imagej_count_images (self->imagej);
  /* SCIFIO counts the bands of a page as pictures. */
  if (contents->n_stated
          == pages->len * tessera_tiff_get_short (self->tiff, TIFFTAG_SAMPLESPERPIXEL)
      && self->imagej && g_str_has_prefix (self->imagej, "SCIFIO"))
    contents->n_stated = 0;
  if (contents->n_stated > 1 && self->index == 0)
    add_following_planes (self);
  find_places (self);
  return TRUE;
}

gboolean
tessera_tiff_list_pages (const gchar *path, TesseraContents *contents, GError **error)
{
  g_autoptr (TesseraTiff) tiff    = tessera_tiff_open (path, 0, error);
  Lister                  self    = { path, tiff, contents };
  gboolean                success = tiff && list_directories (&self, error);

  g_free (self.imagej);
  tessera_ome_free (self.ome);
  return success;
}
