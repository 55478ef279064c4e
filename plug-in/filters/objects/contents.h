/* What lies inside the objects: their mean level and colour, and their parts. */
#pragma once

#include "filters/objects/object.h"
#include "ops/labels.h"

/* Sets `mean` and `color`, whose text is kept in `texts`. */
gboolean tessera_objects_take_means (TesseraJob          *job,
                                     const TesseraLabels *labels,
                                     gint                 measure,
                                     TesseraObject       *objects,
                                     GStringChunk        *texts,
                                     GError             **error);

typedef struct
{
  TesseraLabels runs;  /* of its pixels, which have no labels */
  gdouble       level; /* of its threshold, or NAN */
} TesseraPart;

/* Matches among the objects' pixels, and sets `part_count` and `part_percent`. */
gboolean tessera_objects_find_part (TesseraJob          *job,
                                    const TesseraLabels *labels,
                                    const TesseraMatch  *match,
                                    TesseraObject       *objects,
                                    TesseraPart         *part,
                                    GError             **error);
