/* A whole picture in memory. */
#pragma once

#include "job/encoding.h"

#define TESSERA_MOST_PIXELS 500000000

typedef struct
{
  TesseraPlane   *plane;
  TesseraEncoding encoding;
  GBytes         *profile; /* ICC, for the values in the plane; NULL for sRGB */
  gdouble         x_ppi, y_ppi;
} TesseraRaster;

gboolean tessera_raster_check_size (guint64 width, guint64 height, GError **error);
/* Gives the picture a plane, if that size is within the limits. */
gboolean tessera_raster_allocate (TesseraRaster *self,
                                  gint           width,
                                  gint           height,
                                  TesseraFormat  format,
                                  GError       **error);
void     tessera_raster_clear (TesseraRaster *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraRaster, tessera_raster_clear)
