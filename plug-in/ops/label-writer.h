/* Makes labels on the host, run by run in raster order. */
#pragma once

#include "ops/labels.h"

typedef struct
{
  TesseraRect area;
  GArray     *runs, *labels, *firsts;
} TesseraLabelWriter;

TesseraLabelWriter tessera_label_writer_new (const TesseraRect *area);
/* Each row of the area must be begun, even one without runs. */
void tessera_label_writer_begin_row (TesseraLabelWriter *self);
/* Places count from the area's corner.  A run that is empty, or has the label 0, is left out. */
void tessera_label_writer_add (TesseraLabelWriter *self, gint left, gint right, guint32 label);
/* Adds the pixels from `left` up to `right` of a row that has a label for each. */
void tessera_label_writer_add_pixels (TesseraLabelWriter *self,
                                      const guint32      *row,
                                      gint                left,
                                      gint                right);
/* `pieces` is the highest label.  The writer is then used up. */
TesseraLabels tessera_label_writer_finish (TesseraLabelWriter *self, guint32 pieces);
