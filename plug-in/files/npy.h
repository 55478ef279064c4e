/* NumPy's files. */
#pragma once

#include "base/output-file.h"

/* `type` is as NumPy spells it, such as "<f4".  The shape ends with -1. */
gboolean tessera_npy_write_header (TesseraOutputFile *file,
                                   const gchar       *type,
                                   const gint64      *shape,
                                   GError           **error);

/* The numbers of an array of floats that is one row or one column, as doubles. */
GArray *tessera_npy_read_vector (const gchar *path, GError **error);
