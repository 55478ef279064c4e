/* What is known of the file that an open image came from.  GIMP drops much of that as it opens the
 * file, and keeps the rest as it is, whatever then happens to the image.
 */
#pragma once

#include "files/pictures/picture-file.h"
#include "gimp/version.h"

typedef struct
{
  gchar          *path; /* NULL if GIMP names no file, as GIMP 3.0 for one that a script loads */
  TesseraContents contents; /* it has no pages if the file cannot be read */
  gchar          *comment;  /* GIMP keeps a TIFF's description as that; empty if there is none */
  gchar          *tags;     /* the metadata as XML */
} TesseraOrigin;

void tessera_origin_init (TesseraOrigin *self, TesseraHandle image);
void tessera_origin_clear (TesseraOrigin *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraOrigin, tessera_origin_clear)

/* The file's first page, or NULL. */
const TesseraPage *tessera_origin_get_page (const TesseraOrigin *self);
/* Whether the metadata has one of TIFF's tags, with a value that starts so.  Both are patterns. */
gboolean tessera_origin_has_tag (const TesseraOrigin *self, const gchar *name, const gchar *value);
/* How many pixels the TIFF page had, as the bytes of its strips tell; or 0 if it was compressed.
 * GIMP keeps the tags of the width and the height in step with the image, but not that one.
 */
gdouble tessera_origin_count_pixels (const TesseraOrigin *self);

/* How the numbers of an image stand to those of its file. */
typedef enum
{
  TESSERA_LOOKUP_NONE,
  TESSERA_LOOKUP_INDICES, /* the file's numbers are the indices of its colours */
  TESSERA_LOOKUP_INVERTED,
  TESSERA_LOOKUP_UNKNOWN
} TesseraLookup;

TesseraLookup tessera_image_get_lookup (TesseraHandle image);

/* The image's file, as the column `file` has it. */
gchar *tessera_image_name_for_table (TesseraHandle image);
