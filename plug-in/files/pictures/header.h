/* Looks a file over before it is decoded.
 *
 * GIMP's loaders allocate whatever a header claims, and several of them fill in
 * what a cut-off file lacks and report success, which would be measured as if
 * it were the picture.
 */
#pragma once

#include "files/pictures/picture-file.h"

/* Fails if the file cannot be read, claims too many pixels, or is cut off.  Of
 * a TIFF file it finds only the type.  The caller adds the page to the contents.
 */
gboolean tessera_header_read (const gchar     *path,
                              TesseraContents *contents,
                              TesseraPage     *page,
                              GError         **error);

/* These report what is wrong with a file, and return FALSE. */
gboolean tessera_fail_cut_off (GError **error);
gboolean tessera_fail_damaged (const gchar *format_name, const gchar *detail, GError **error);
gboolean tessera_fail_unsupported (const gchar *format_name, const gchar *detail, GError **error);
