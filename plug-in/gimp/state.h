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

/* Whether the drawable has the size of the canvas.  The canvas then follows it when it is resized.
 */
gboolean tessera_state_fills_canvas (const TesseraState *self);
/* Whether the two are alike, apart from their selections. */
gboolean tessera_state_equal (const TesseraState *self, const TesseraState *other);
/* Whether the image's selection is still the one of which `copy` was made along with the state. */
gboolean
tessera_state_has_selection (const TesseraState *self, TesseraHandle image, TesseraHandle copy);

/* Of the bytes that it stores in those rectangles, row by row. */
gchar *tessera_drawable_get_checksum (TesseraHandle drawable, const GeglRectangle *rects, guint n);
/* NULL if nothing is selected. */
gchar *tessera_selection_get_checksum (TesseraHandle image);

/* A selection that a count has made of what it found.  For as long as the user leaves it alone,
 * counting again examines what was examined then.
 */
typedef struct
{
  gchar        *checksum; /* NULL if there is no such selection */
  TesseraHandle before;   /* a channel with the selection that it replaced, or none */
  GeglRectangle bounds;   /* of that */
} TesseraMadeSelection;

/* `self` may be NULL. */
gboolean tessera_made_selection_is_unchanged (const TesseraMadeSelection *self,
                                              TesseraHandle               image);
