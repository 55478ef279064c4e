/* Draws the regions' outlines and names over a picture while that is written, whatever draws it. */
#pragma once

#include "ops/overlay.h"
#include "ops/regions.h"

/* It starts zeroed. */
typedef struct
{
  TesseraSurface        surface; /* stands in for the sink's own */
  const TesseraSurface *under;
  TesseraOverlay        overlay;
  gfloat                samples[TESSERA_OVERLAY_MARKS][4];
} TesseraRegionMarks;

/* Puts its surface in the sink.  `line` is the width of the outlines. */
gboolean tessera_region_marks_open (TesseraRegionMarks   *self,
                                    const TesseraRegions *regions,
                                    const TesseraSource  *source,
                                    TesseraSink          *sink,
                                    gint                  line,
                                    GError              **error);
void     tessera_region_marks_clear (TesseraRegionMarks *self);
