/* The numbers in a row of a file. */
#pragma once

#include "files/pictures/samples.h"

gboolean tessera_can_unpack (TesseraSampleKind kind, gint bits);

/* Takes `n` samples: the one at index `first`, and every `step`th after it.
 * Whole bytes are in the machine's order, and packed bits start at the highest.
 */
void tessera_unpack (TesseraSampleKind kind,
                     gint              bits,
                     const guint8     *row,
                     gsize             first,
                     gsize             step,
                     gint              n,
                     gdouble          *numbers);
