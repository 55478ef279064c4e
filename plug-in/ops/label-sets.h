/* Labels as sets of pixels.  All that are given together have one area, and runs with the label 0
 * are in no set.
 */
#pragma once

#include "ops/labels.h"

/* All of an area, with the label 1. */
TesseraLabels tessera_labels_fill (const TesseraRect *area);
/* The pixels of `self` that `other` has too, or that it lacks.  They keep their labels. */
TesseraLabels tessera_labels_intersect (const TesseraLabels *self, const TesseraLabels *other);
TesseraLabels tessera_labels_subtract (const TesseraLabels *self, const TesseraLabels *other);

/* The pixels that either has, with the label 1. */
TesseraLabels tessera_labels_unite (const TesseraLabels *self, const TesseraLabels *other);

/* Each pixel of `room` within that distance of a label gets the nearest one. */
TesseraLabels
tessera_labels_grow (const TesseraLabels *self, gint distance, const TesseraLabels *room);

/* Each of these returns an array by label, whose element 0 is unused. */
guint32 *tessera_labels_count_pixels (const TesseraLabels *self);
guint32 *tessera_labels_count_pieces (const TesseraLabels *self, gboolean diagonal);

/* Gives each connected piece of each label a number of its own, in the order of their first pixels.
 */
void tessera_labels_connect (TesseraLabels *self, gboolean diagonal);
/* Gives each run the label that `numbers` has at its old one. */
void tessera_labels_renumber (TesseraLabels *self, const guint32 *numbers, guint32 pieces);

/* The runs label by label, each label's in raster order. */
typedef struct
{
  Run     *runs;
  guint32 *ends; /* the runs of label i are those from ends[i - 1] up to ends[i] */
} TesseraGroupedRuns;

TesseraGroupedRuns tessera_labels_group (const TesseraLabels *self);
void               tessera_grouped_runs_clear (TesseraGroupedRuns *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraGroupedRuns, tessera_grouped_runs_clear)
