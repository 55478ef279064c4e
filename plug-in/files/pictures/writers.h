/* The writer of each format, behind result-file.h. */
#pragma once

#include <stdio.h>

#include "files/pictures/raster.h"

/* A picture that is being written. */
typedef struct TesseraWriting
{
  const TesseraRaster *picture;
  gint                 width, height;
  TesseraFormat        format;            /* in the file */
  TesseraScale         scale, resolution; /* of its pixels as they are now */
  const gchar         *record;
  guint8              *room; /* for one row */

  /* Without a `picture`, a TIFF file gets whole numbers from this. */
  guint8 *(*make_row) (const struct TesseraWriting *self, gint y);
  gconstpointer data;
} TesseraWriting;

/* A row in the file's format.  It lasts until the next is asked for. */
guint8 *tessera_writing_get_row (const TesseraWriting *self, gint y);

/* When these return FALSE, errno says why. */
gboolean tessera_png_write (const TesseraWriting *writing, FILE *stream);
gboolean tessera_jpeg_write (const TesseraWriting *writing, FILE *stream);
gboolean tessera_tiff_write (const TesseraWriting *writing, FILE *stream);
