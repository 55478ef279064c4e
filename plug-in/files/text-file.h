/* Small text files that people edit: presets and palettes. */
#pragma once

#include "base/base.h"

/* Its lines, with no spaces at their ends.  Fails, as a wrong argument, unless it is UTF-8. */
GStrv tessera_text_file_read (const gchar *path, GError **error);
/* Puts the file's name and a line's number before an error's message, and returns
 * FALSE.  `index` counts from 0.
 */
gboolean tessera_fail_at_line (const gchar *path, guint index, GError **error);

#define TESSERA_BYTE_ORDER_MARK "\xef\xbb\xbf"

const gchar *tessera_skip_byte_order_mark (const gchar *text);
