/* The pixels of an area as runs, each with the label of the piece that it is part of.  Labels are
 * the host's own, so they can be kept, changed and measured again after the job that made them.
 */
#pragma once

#include "compute/surface.h"
#include "kernels/labels/label.h"

/* Places count from the area's corner.  The arrays are those that label.h describes. */
typedef struct
{
  TesseraRect area;
  Run        *runs;
  guint32    *firsts;
  guint32    *labels; /* parents, until they are numbered */
  guint32     end;    /* the index after the last run */
  guint32     pieces; /* the highest label */
  gpointer    allocations[3];
} TesseraLabels;

/* Numbers the pieces from 1, in the order of their first pixels. */
void tessera_labels_number (TesseraLabels *self);
void tessera_labels_clear (TesseraLabels *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraLabels, tessera_labels_clear)

/* A copy that shares nothing with them.  They may be zeroed. */
TesseraLabels tessera_labels_copy (const TesseraLabels *self);
/* The same runs, which stay theirs, with labels of its own that start as 0. */
TesseraLabels tessera_labels_borrow_runs (const TesseraLabels *self);

/* The first run of row y that reaches past x, or else the first of the next row. */
guint32 tessera_labels_find (const TesseraLabels *self, gint x, gint y);
/* The label of a pixel of the source, or 0. */
guint32 tessera_labels_get (const TesseraLabels *self, gint x, gint y);

/* Visits each part of a run that has pixels of its own label at `depth` on all four sides. */
void tessera_labels_visit_inside (const TesseraLabels *self,
                                  guint32              index,
                                  gint                 depth,
                                  void (*visit) (gint left, gint right, gpointer data),
                                  gpointer data);

/* A mask of the pixels whose label is not 0, which reads from `self`. */
TesseraSurface tessera_labels_as_mask (const TesseraLabels *self, gint depth);
