/* Draws the objects as the job's result. */
#pragma once

#include "filters/objects/object.h"
#include "ops/labels.h"

typedef enum
{
  TESSERA_DRAW_OUTLINES,
  TESSERA_DRAW_COLORS,
  TESSERA_DRAW_MASK
} TesseraObjectOutput;

typedef struct
{
  gint         output, backdrop;
  TesseraColor highlight;
  gboolean     numbers;
} TesseraObjectStyle;

/* `part` has the runs of the objects' parts, or none. */
gboolean tessera_objects_draw (TesseraJob               *job,
                               const TesseraObjectStyle *style,
                               const TesseraLabels      *labels,
                               const TesseraObject      *objects,
                               const TesseraLabels      *part,
                               GError                  **error);
