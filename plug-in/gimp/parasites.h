/* The data that GIMP keeps under a name with an image or an item. */
#pragma once

#include "gimp/version.h"

/* Frees the parasite, which may be NULL.  Returns its data with a zero after it, or NULL.
 * `size`, which may be NULL, gets its bytes.
 */
gpointer tessera_parasite_take (GimpParasite *parasite, guint32 *size);

/* NULL if there is none of that name. */
gchar *tessera_image_get_text (TesseraHandle image, const gchar *name);
gchar *tessera_item_get_text (TesseraHandle item, const gchar *name);
/* With no flags, it lasts until the image is closed, and is no change of the image. */
void
tessera_image_set_text (TesseraHandle image, const gchar *name, guint flags, const gchar *text);
void tessera_item_set_text (TesseraHandle item, const gchar *name, guint flags, const gchar *text);
