/* What a job relies on in an image.  The user can go on working while it runs,
 * so this is noted at the start and compared before the image is changed.
 */
#pragma once

#include "gimp/version.h"

typedef struct
{
  gboolean      in_image; /* the drawable has not been removed */
  gint          image_width, image_height;
  GimpImageType type;
  GimpPrecision precision;
  GeglRectangle bounds; /* of the drawable, in the image */
  gboolean      has_live_filters;
  gboolean      selected;
  GeglRectangle selection; /* its bounds, if there is one */
} TesseraState;

TesseraState tessera_state_of (TesseraHandle image, TesseraHandle drawable);

/* Whether the two are alike, apart from their selections. */
gboolean tessera_state_equal (const TesseraState *self, const TesseraState *other);
/* Whether the image's selection is still the one of which `copy` was made along with the state. */
gboolean
tessera_state_has_selection (const TesseraState *self, TesseraHandle image, TesseraHandle copy);

gchar *tessera_selection_get_checksum (TesseraHandle image);
