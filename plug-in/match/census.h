/* The census of a picture's exact colours. */
#pragma once

#include "match/classifier.h"

typedef struct
{
  guint64 color; /* three levels of 8 bits, or of 16 for any deeper picture */
  guint64 count;
} TesseraCensusEntry;

/* Returns the `top` commonest, commonest first.  Equal counts are ordered by red, green and then
 * blue. */
GArray *tessera_census_take (const TesseraSource *source,
                             const TesseraMatch  *settings,
                             guint                top,
                             gdouble              share,
                             guint64             *distinct,
                             guint64             *total,
                             GError             **error);
