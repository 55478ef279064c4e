#include "files/pictures/tiff-file.h"

#include <string.h>

#include "files/pictures/header.h"
#include "job/scale.h"

/* Both return 1, so that libtiff prints nothing.  `data` is NULL for a file that is written. */
static int G_GNUC_PRINTF (4, 0)
    on_error (TIFF *tiff, void *data, const char *module, const char *format, va_list values)
{
  TesseraTiff *self = data;

  if (self && ! self->problem)
    self->problem = g_strdup_vprintf (format, values);
  return 1;
}

static int G_GNUC_PRINTF (4, 0)
    on_warning (TIFF *tiff, void *data, const char *module, const char *format, va_list values)
{
  const TesseraTiff *self = data;

  /* These are about habits of old programs, whose pixels are all there. */
  return ! self || ! self->minds_warnings || strstr (format, "Old-style LZW")
         || strstr (format, "old-style JPEG") || strstr (format, "strip size exceeds")
         || strstr (format, "progressive mode") || on_error (tiff, data, module, format, values);
}

static tmsize_t
read_bytes (thandle_t data, void *buffer, tmsize_t size)
{
  TesseraTiff       *self  = data;
  g_autoptr (GError) error = NULL;
  gsize              done  = 0;

  g_input_stream_read_all (self->stream, buffer, size, &done, NULL, &error);
  if (error && ! self->problem)
    self->problem = g_strdup (error->message);
  self->cut_off |= ! error && done < (gsize) size;
  return (tmsize_t) done;
}

static tmsize_t
write_nothing (thandle_t data, void *buffer, tmsize_t size)
{
  return -1;
}

static toff_t
seek (thandle_t data, toff_t offset, int whence)
{
  TesseraTiff *self   = data;
  GSeekable   *stream = G_SEEKABLE (self->stream);
  GSeekType from = whence == SEEK_SET ? G_SEEK_SET : whence == SEEK_CUR ? G_SEEK_CUR : G_SEEK_END;

  return g_seekable_seek (stream, (goffset) (offset + (whence == SEEK_SET ? self->shift : 0)), from,
                          NULL, NULL)
             ? (toff_t) g_seekable_tell (stream) - self->shift
             : (toff_t) -1;
}

static int
close_nothing (thandle_t data)
{
  return 0;
}

static toff_t
get_size (thandle_t data)
{
  return ((const TesseraTiff *) data)->size;
}

TIFFOpenOptions *
tessera_tiff_options_new (TesseraTiff *listener)
{
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc ();

  TIFFOpenOptionsSetErrorHandlerExtR (options, on_error, listener);
  TIFFOpenOptionsSetWarningHandlerExtR (options, on_warning, listener);
  return options;
}

TesseraTiff *
tessera_tiff_open (const gchar *path, guint64 directory, GError **error)
{
  /* The default file system would first load GVfs, and call its daemon. */
  g_autoptr (GFile)           file    = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  GFileInputStream           *stream  = g_file_read (file, NULL, error);
  g_autoptr (TesseraTiff)     self    = NULL;
  g_autoptr (TIFFOpenOptions) options = NULL;

  if (! stream)
    return NULL;

  self         = g_new0 (TesseraTiff, 1);
  self->stream = G_INPUT_STREAM (stream);
  self->size   = seek (self, 0, SEEK_END);
  seek (self, 0, SEEK_SET);
  options = tessera_tiff_options_new (self);
  /* Mapping the file would count all that has been read of it as memory in use. */
  self->handle = TIFFClientOpenExt ("TIFF", "rm", self, read_bytes, write_nothing, seek,
                                    close_nothing, get_size, NULL, NULL, options);
  if (self->handle
      && (! directory || TIFFCurrentDirOffset (self->handle) == directory
          || TIFFSetSubDirectory (self->handle, directory)))
    return g_steal_pointer (&self);
  tessera_tiff_fail (self, error);
  return NULL;
}

void
tessera_tiff_free (TesseraTiff *self)
{

  if (! self)
    return;
  g_clear_pointer (&self->handle, TIFFClose);
  g_object_unref (self->stream);
  g_free (self->problem);
  g_free (self);
}

void
tessera_tiff_listen (TesseraTiff *self, gboolean minds_warnings)
{
  g_clear_pointer (&self->problem, g_free);
  self->cut_off        = FALSE;
  self->minds_warnings = minds_warnings;
}

gboolean
tessera_tiff_fail (const TesseraTiff *self, GError **error)
{
  if (self->cut_off)
    return tessera_fail_cut_off (error);
  return tessera_fail_damaged ("TIFF", self->problem ? self->problem : "libtiff", error);
}

gconstpointer
tessera_tiff_get_values (const TesseraTiff *self, guint32 tag, TIFFDataType type, guint32 *count)
{
  const TIFFField *field  = TIFFFindField (self->handle, tag, TIFF_ANY);
  gconstpointer    values = NULL;
  guint16          few    = 0;

  *count = 0;
  if (! field || TIFFFieldDataType (field) != type)
    return NULL;
  if (! TIFFFieldPassCount (field))
    *count = type == TIFF_ASCII && TIFFGetField (self->handle, tag, &values) && values
                 ? strlen (values)
                 : 0;
  else if (TIFFFieldReadCount (field) == TIFF_VARIABLE2)
    TIFFGetField (self->handle, tag, count, &values);
  else if (TIFFGetField (self->handle, tag, &few, &values))
    *count = few;
  return *count > 0 ? values : NULL;
}

const gchar *
tessera_tiff_get_text (const TesseraTiff *self, guint32 tag)
{
  const gchar *text = NULL;

  return TIFFGetField (self->handle, tag, &text) && text ? text : "";
}

gint
tessera_tiff_get_short (const TesseraTiff *self, guint32 tag)
{
  guint16 value = 0;

  TIFFGetFieldDefaulted (self->handle, tag, &value);
  return value;
}

gdouble
tessera_tiff_widen (gfloat fraction)
{
  gchar   text[G_ASCII_DTOSTR_BUF_SIZE];
  gdouble short_form = g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.7g", fraction), NULL);

  return (gfloat) short_form == fraction ? short_form : fraction;
}

gdouble
tessera_tiff_unit_to_cm (gdouble resolution_unit)
{
  return resolution_unit == RESUNIT_INCH         ? TESSERA_CM_PER_INCH
         : resolution_unit == RESUNIT_CENTIMETER ? 1
                                                 : 0;
}
