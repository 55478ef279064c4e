/* Makes a picture of the planes that strokes were drawn into. */
#pragma once

#include "filters/walk/confines.h"
#include "filters/walk/strokes.h"

typedef struct
{
  const TesseraStrokes  *strokes;
  const TesseraConfines *confines;
  TesseraBuffer         *carried;  /* a word for each walker, in that style */
  guint64                most_ink; /* of the whole walk, which every frame is coloured by */
} TesseraShader;

/* Counts the selected pixels that have ink, into sum 0 of `totals`.  It is a step of the job that
 * is `share` of the rest.
 */
gboolean tessera_shader_measure (const TesseraShader *self,
                                 TesseraJob          *job,
                                 TesseraTotals       *totals,
                                 gdouble              share,
                                 GError             **error);
/* Paints the job's result.  `shader` is a TesseraShader. */
gboolean tessera_shader_paint (TesseraJob *job, gpointer shader, GError **error);
