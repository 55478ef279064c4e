/* A picture of a batch: whole in memory, or read from its file as it is needed. */
#pragma once

#include "base/notices.h"
#include "job/scale.h"
#include "ops/encoding.h"

#define TESSERA_MOST_PIXELS 500000000

typedef struct TesseraStream TesseraStream;

/* A surface cannot fail.  So after an error a stream gives zeros, and whoever
 * reads it must look here before using what came of them.
 */
struct TesseraStream
{
  TesseraSurface surface;
  GError        *error;
  void (*free) (TesseraStream *self);
};

/* The corrections by hand that a file holds.  All are NULL if it has none. */
typedef struct
{
  gchar *options; /* of the call that they were made in, with places in the whole picture */
  gchar *problem; /* why they cannot be trusted, in place of those */
} TesseraFileEdits;

typedef struct
{
  TesseraBitmap  *plane;
  TesseraStream  *stream; /* in the plane's place */
  TesseraEncoding encoding;
  GBytes         *profile;         /* ICC, for the picture's values; NULL for sRGB */
  GBytes         *checked_profile; /* the form of it that the encoding borrows */
  gboolean        is_linear; /* its values are linear light, and are yet to be given a curve */

  TesseraScale     scale, resolution;       /* as it was read */
  gint             read_width, read_height; /* its size then, if it has been resampled since */
  TesseraNotices   notices;
  TesseraFileEdits edits;
} TesseraRaster;

gboolean tessera_raster_check_size (guint64 width, guint64 height, GError **error);
/* Gives the picture a plane, if that size is within the limits. */
gboolean tessera_raster_allocate (TesseraRaster *self,
                                  gint           width,
                                  gint           height,
                                  TesseraFormat  format,
                                  GError       **error);
/* NULL if it has no pixels. */
const TesseraSurface *tessera_raster_get_surface (const TesseraRaster *self);
void                  tessera_raster_clear (TesseraRaster *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraRaster, tessera_raster_clear)

/* Fails unless a picture with that many bands has this one, counted from 1. */
gboolean tessera_check_band (gint band, gint bands, GError **error);
/* Makes the plane grey, of one of its channels.  It keeps its alpha, unless that is the band. */
gboolean tessera_raster_take_band (TesseraRaster *self, gint band, GError **error);
/* Turns the plane, and its scale, as an orientation of TIFF and Exif says. */
gboolean tessera_raster_turn (TesseraRaster *self, gint orientation, GError **error);
