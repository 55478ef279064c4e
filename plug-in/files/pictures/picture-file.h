/* PNG, JPEG and TIFF files, read as GIMP shows them.  Any thread may call. */
#pragma once

#include "files/pictures/imagej.h"
#include "files/pictures/raster.h"
#include "job/plan.h"

typedef enum
{
  TESSERA_FILE_OTHER, /* it is left to GIMP */
  TESSERA_FILE_PNG,
  TESSERA_FILE_JPEG,
  TESSERA_FILE_TIFF
} TesseraFileType;

typedef struct
{
  guint64      width, height;     /* 0 if only GIMP can tell */
  TesseraScale scale, resolution; /* as far as they are known before decoding */
  gboolean     is_rescaled;       /* GIMP opens it with other numbers than its own */

  /* Of a TIFF page. */
  guint64        offset, mask_offset; /* of its directory, and of its mask's or 0 */
  guint64        shift;               /* how far its pixels lie behind those of that directory */
  gboolean       streams;             /* it is too large to be held whole */
  gboolean       has_lut; /* a palette, or white for zero, only says how to show its numbers */
  TesseraDensity density;
  guint          directory; /* its number among the file's, from 0 */
  gint           bands;
  TesseraPlace   place; /* in a hyperstack */
} TesseraPage;

/* What a file holds, as far as can be told without decoding it. */
typedef struct
{
  TesseraFileType type;
  GArray         *pages;    /* TesseraPage, at least one */
  guint           n_stated; /* the pages that the file says it has, if more than can be read */
  gchar          *record;   /* of how Tessera made the file, or NULL */
} TesseraContents;

/* Fails if the file cannot be read, claims too many pixels, or is plainly cut off. */
gboolean tessera_contents_read (TesseraContents *self, const gchar *path, GError **error);
void     tessera_contents_clear (TesseraContents *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraContents, tessera_contents_clear)

/* Whether its pages are of several channels. */
gboolean tessera_contents_is_hyperstack (const TesseraContents *self);
/* Reads them, and of a hyperstack keeps only the pages that have this band.  0 is no band. */
gboolean
tessera_contents_read_band (TesseraContents *self, const gchar *path, gint band, GError **error);

typedef struct
{
  gint           band;        /* of the file, from 1; 0 for the picture */
  gboolean       reads_gamma; /* a PNG's gAMA and cHRM chunks make a profile, as in GIMP 3 */
  TesseraReading reading;
} TesseraReadOptions;

/* The first page of a PNG or TIFF file.  Any other file is refused. */
gboolean tessera_picture_read_exact (const gchar          *path,
                                     const TesseraReading *reading,
                                     TesseraRaster        *picture,
                                     GError              **error);
/* For any type but TESSERA_FILE_OTHER. */
gboolean tessera_picture_read (const gchar              *path,
                               TesseraFileType           type,
                               const TesseraPage        *page,
                               const TesseraReadOptions *options,
                               TesseraRaster            *picture,
                               GError                  **error);
