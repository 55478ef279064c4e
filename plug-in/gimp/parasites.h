/* The data that GIMP keeps under a name with an image or an item. */
#pragma once

#include <libgimp/gimp.h>

/* Frees the parasite, which may be NULL.  Returns its data with a zero after it, or NULL.
 * `size`, which may be NULL, gets its bytes.
 */
gpointer tessera_parasite_take (GimpParasite *parasite, guint32 *size);
