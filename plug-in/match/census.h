/* The census of a picture's exact colours. */
#pragma once

#include "match/matcher.h"

typedef struct
{
  guint64 color; /* three levels of 8 bits, or of 16 for any deeper picture */
  guint64 count;
} TesseraCensusEntry;

/* Returns the `top` commonest, commonest first, and then darkest first. */
GArray *tessera_census_take (TesseraJob           *job,
                             const TesseraMatch   *settings,
                             const TesseraMatcher *within,
                             guint                 top,
                             gdouble               share,
                             guint64              *distinct,
                             guint64              *total,
                             GError              **error);
