/* NumPy's files. */
#pragma once

#include "job/output-file.h"

/* `type` is as NumPy spells it, such as "<f4".  The shape has two axes or more, and ends with -1.
 */
gboolean tessera_npy_write_header (TesseraOutputFile *file,
                                   const gchar       *type,
                                   const gint        *shape,
                                   GError           **error);
