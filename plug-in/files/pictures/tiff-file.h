/* An open TIFF file, and what libtiff has had to say about it. */
#pragma once

#include <gio/gio.h>
#include <tiffio.h>

#include "base/base.h"

typedef struct
{
  TIFF         *handle;
  GInputStream *stream;
  guint64       size;
  guint64       shift; /* added to every offset, to read a plane that has no directory of its own */

  /* Since tessera_tiff_listen (). */
  gchar   *problem; /* the first error */
  gboolean cut_off; /* something was looked for past the end */
  gboolean minds_warnings;
} TesseraTiff;

/* With these, libtiff's messages go to `listener`, or nowhere if that is NULL. */
TIFFOpenOptions *tessera_tiff_options_new (TesseraTiff *listener);
/* Opens the file at the directory that has this offset, or for 0 at the first. */
TesseraTiff *tessera_tiff_open (const gchar *path, guint64 directory, GError **error);
void         tessera_tiff_free (TesseraTiff *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFFOpenOptions, TIFFOpenOptionsFree)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraTiff, tessera_tiff_free)

/* Forgets earlier problems.  Codecs only warn of data that is lost, so decoding minds warnings too.
 */
void tessera_tiff_listen (TesseraTiff *self, gboolean minds_warnings);
/* Reports what went wrong, and returns FALSE. */
gboolean tessera_tiff_fail (const TesseraTiff *self, GError **error);

/* The values of a tag that libtiff may not know, if it has some of that type; or NULL. */
gconstpointer
tessera_tiff_get_values (const TesseraTiff *self, guint32 tag, TIFFDataType type, guint32 *count);
/* One of libtiff's own fields of text.  It is empty if the file has none. */
const gchar *tessera_tiff_get_text (const TesseraTiff *self, guint32 tag);
/* A field of one SHORT, or its default. */
gint tessera_tiff_get_short (const TesseraTiff *self, guint32 tag);

/* libtiff rounds fractions to floats.  This gives back 0.4, and not 0.4000000059. */
gdouble tessera_tiff_widen (gfloat fraction);
/* 0 for no unit. */
gdouble tessera_tiff_unit_to_cm (gdouble resolution_unit);
