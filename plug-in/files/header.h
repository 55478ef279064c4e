/* Looks a file over before it is decoded.
 *
 * GIMP's loaders allocate whatever a header claims, and several of them fill in
 * what a cut-off file lacks and report success, which would be measured as if
 * it were the picture.
 */
#pragma once

#include "compute/base.h"

typedef struct
{
  gboolean png;
  guint64  width, height; /* 0 in a format that is not known here */
} TesseraHeader;

/* Fails if the file cannot be read, claims too many pixels, or is cut off. */
gboolean tessera_header_read (TesseraHeader *self, const gchar *path, GError **error);

/* Reports that, and returns FALSE. */
gboolean tessera_fail_cut_off (GError **error);
