/* PNG, JPEG and TIFF files, read as GIMP shows them.  Any thread may call. */
#pragma once

#include "files/raster.h"

typedef enum
{
  TESSERA_FILE_OTHER, /* it is left to GIMP */
  TESSERA_FILE_PNG,
  TESSERA_FILE_JPEG,
  TESSERA_FILE_TIFF
} TesseraFileType;

typedef struct
{
  guint64      width, height; /* 0 if only GIMP can tell */
  guint64      offset;        /* of a TIFF page's directory */
  gboolean     streams;       /* it is too large to be held whole */
  TesseraScale scale;         /* as far as it is known before decoding */
} TesseraPage;

/* What a file holds, as far as can be told without decoding it. */
typedef struct
{
  TesseraFileType type;
  GArray         *pages; /* TesseraPage, at least one */
  TesseraNotices  notices;
} TesseraContents;

/* Fails if the file cannot be read, claims too many pixels, or is plainly cut off. */
gboolean tessera_contents_read (TesseraContents *self, const gchar *path, GError **error);
void     tessera_contents_clear (TesseraContents *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraContents, tessera_contents_clear)

typedef struct
{
  gint     band;        /* from 1; 0 for the picture */
  gboolean reads_gamma; /* a PNG's gAMA and cHRM chunks make a profile, as in GIMP 3 */
} TesseraReadOptions;

/* For any type but TESSERA_FILE_OTHER. */
gboolean tessera_picture_read (const gchar              *path,
                               TesseraFileType           type,
                               const TesseraPage        *page,
                               const TesseraReadOptions *options,
                               TesseraRaster            *picture,
                               GError                  **error);
