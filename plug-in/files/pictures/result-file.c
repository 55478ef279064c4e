#include "files/pictures/result-file.h"

#include "files/pictures/picture-file.h"
#include "files/pictures/writers.h"

#define LONGEST_JPEG_SIDE 65500

const TesseraChoice tessera_result_types[] = {
  [TESSERA_RESULT_PNG]  = { "png", N_ ("PNG") },
  [TESSERA_RESULT_JPEG] = { "jpeg", N_ ("JPEG: small, for looking at") },
  [TESSERA_RESULT_TIFF] = { "tiff", N_ ("TIFF: keeps floats and the scale") },
  { NULL },
};

const gchar *
tessera_result_type_get_ending (TesseraResultType type)
{
  return type == TESSERA_RESULT_PNG ? ".png" : type == TESSERA_RESULT_JPEG ? ".jpg" : ".tif";
}

static TesseraScale
as_resized (TesseraScale scale, const TesseraRaster *picture)
{
  scale.x = scale.x * picture->plane->surface.bounds.width / picture->read_width;
  scale.y = scale.y * picture->plane->surface.bounds.height / picture->read_height;
  return scale;
}

static void
writing_clear (TesseraWriting *self)
{
  g_free (self->room);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraWriting, writing_clear)

static TesseraWriting
writing_new (TesseraResultType type, const TesseraRaster *picture, const gchar *record)
{
  const TesseraSurface *surface = &picture->plane->surface;
  TesseraFormat         format  = surface->format;

  if (type == TESSERA_RESULT_JPEG)
    format = (TesseraFormat){ 8, format.channels > 2 ? 3 : 1 };
  else if (type == TESSERA_RESULT_PNG)
    format.depth = MIN (format.depth, 16);
  return (TesseraWriting){ picture,
                           surface->bounds.width,
                           surface->bounds.height,
                           format,
                           as_resized (picture->scale, picture),
                           as_resized (picture->resolution, picture),
                           record,
                           g_malloc (picture->plane->stride) };
}

TesseraOutputFile *
tessera_result_encode (const gchar         *path,
                       TesseraResultType    type,
                       const TesseraRaster *picture,
                       const gchar         *record,
                       GError             **error)
{
  g_auto (TesseraWriting)       writing = writing_new (type, picture, record);
  g_autoptr (TesseraOutputFile) file    = NULL;

  if (type == TESSERA_RESULT_JPEG && MAX (writing.width, writing.height) > LONGEST_JPEG_SIDE)
    {
      tessera_fail (error,
                    _ ("A JPEG file can have only %d pixels along a side. Choose another format."),
                    LONGEST_JPEG_SIDE);
      return NULL;
    }
  file = tessera_output_file_new (path, error);
  if (! file)
    return NULL;
  if ((type == TESSERA_RESULT_PNG    ? tessera_png_write
       : type == TESSERA_RESULT_JPEG ? tessera_jpeg_write
                                     : tessera_tiff_write) (&writing, file->stream))
    return g_steal_pointer (&file);
  tessera_fail_to_write (path, error);
  return NULL;
}

gboolean
tessera_result_would_clip (TesseraResultType type, const TesseraRaster *picture)
{
  const TesseraBitmap *plane   = picture->plane;
  const gfloat        *samples = (const gfloat *) plane->pixels;
  gsize                n       = plane->stride / sizeof *samples * plane->surface.bounds.height;

  for (gsize i = 0; type != TESSERA_RESULT_TIFF && plane->surface.format.depth == 32 && i < n; i++)
    if (samples[i] < -1e-5f || samples[i] > 1.00001f)
      return TRUE;
  return FALSE;
}

static gboolean
read_back (const gchar *path, TesseraRaster *found)
{
  g_auto (TesseraContents) contents = { 0 };

  return tessera_contents_read (&contents, path, NULL) && contents.type != TESSERA_FILE_OTHER
         && tessera_picture_read (path, contents.type, (const TesseraPage *) contents.pages->data,
                                  &(TesseraReadOptions){ 0 }, found, NULL)
         && found->plane;
}

/* JPEG changes the pixels, so the new picture has to go through it too. */
static gboolean
pass_through_jpeg (const gchar *path, const TesseraRaster *picture, TesseraRaster *decoded)
{
  g_auto (TesseraWriting)       writing = writing_new (TESSERA_RESULT_JPEG, picture, "");
  g_autoptr (TesseraOutputFile) file    = tessera_output_file_new (path, NULL);

  return file && tessera_jpeg_write (&writing, file->stream)
         && tessera_output_file_close (file, NULL) && read_back (file->temporary, decoded);
}

gboolean
tessera_result_equals (const gchar *path, TesseraResultType type, const TesseraRaster *picture)
{
  g_auto (TesseraRaster)  found = { 0 }, decoded = { 0 };
  g_auto (TesseraWriting) writing = { 0 };
  const TesseraBitmap    *plane;
  gboolean                equal;

  if (! read_back (path, &found)
      || (type == TESSERA_RESULT_JPEG && ! pass_through_jpeg (path, picture, &decoded)))
    return FALSE;
  writing = writing_new (type, decoded.plane ? &decoded : picture, NULL);
  plane   = found.plane;
  equal   = plane->surface.bounds.width == writing.width
          && plane->surface.bounds.height == writing.height
          && plane->surface.format.depth == writing.format.depth
          && plane->surface.format.channels == writing.format.channels;
  for (gint y = 0; equal && y < writing.height; y++)
    equal = memcmp (plane->pixels + y * plane->stride, tessera_writing_get_row (&writing, y),
                    plane->stride)
            == 0;
  return equal;
}

gchar *
tessera_result_read_record (const gchar *path)
{
  g_auto (TesseraContents) contents = { 0 };

  return tessera_contents_read (&contents, path, NULL) ? g_steal_pointer (&contents.record) : NULL;
}
