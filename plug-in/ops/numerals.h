/* Writes numbers into a plane of marks.  The digits are strokes of our own, so
 * that they need no font, and are the same on every machine.
 */
#pragma once

#include "compute/surface.h"
#include "params/color.h"

/* Numerals take this many marks, which run from their dark rim to their white strokes. */
#define TESSERA_NUMERAL_MARKS 32
#define TESSERA_LEAST_NUMERAL_HEIGHT 7

typedef struct TesseraNumerals TesseraNumerals;

/* They cover the marks below `first_mark`. */
TesseraNumerals *tessera_numerals_new (TesseraBitmap *plane, guint8 first_mark);
void             tessera_numerals_free (TesseraNumerals *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraNumerals, tessera_numerals_free)

/* The rectangle that a number of that height takes, in the source, when it is centred there. */
TesseraRect
tessera_numerals_measure (TesseraNumerals *self, guint number, gint height, gdouble x, gdouble y);
/* Whether its strokes would lie inside the plane, and on no mark from `least` up. */
gboolean tessera_numerals_have_room (const TesseraNumerals *self,
                                     const TesseraRect     *place,
                                     gint                   height,
                                     guint8                 least);
void
tessera_numerals_write (TesseraNumerals *self, guint number, gint height, const TesseraRect *place);

/* The colour of a mark, counted from the first. */
TesseraColor tessera_numerals_get_color (gint mark);
