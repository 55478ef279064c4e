/* The pixels of a job's area as runs, each with the label of the piece that it is part of. */
#pragma once

#include "kernels/labels/label.h"
#include "match/matcher.h"

/* Places count from the area's corner.  The arrays are those that label.h describes. */
typedef struct
{
  TesseraRect area;
  Run        *runs;
  guint32    *firsts;
  guint32    *labels; /* parents, until they are numbered */
  guint32     end;    /* the index after the last run */
  guint32     pieces; /* the highest label */

  TesseraBuffer *run_buffer, *first_buffer, *label_buffer;
} TesseraLabels;

/* The matches of a criterion that has no `within`, as a plane of bits on the device.  It is a step
 * of the job that is `share` of the rest.
 */
TesseraBuffer *
tessera_bits_new (TesseraJob *job, const TesseraMatcher *criterion, gdouble share, GError **error);
/* Sets the bits from which no path along the axes leads to the edge. */
gboolean tessera_bits_fill_holes (TesseraJob *job, TesseraBuffer *bits, GError **error);

/* Makes room for the runs and labels below `end`.  Earlier buffers are the caller's to free. */
void tessera_labels_allocate (TesseraLabels *self, TesseraDevice *device, guint32 end);
/* Lists the runs of the bits on the device, each as its own parent. */
gboolean tessera_labels_list (TesseraLabels     *self,
                              TesseraJob        *job,
                              const TesseraRect *area,
                              TesseraBuffer     *bits,
                              GError           **error);
/* Joins those that touch, on the device. */
void tessera_labels_join (TesseraLabels *self, TesseraJob *job, gboolean diagonal);
/* Joins them, and fetches them. */
gboolean
tessera_labels_link (TesseraLabels *self, TesseraJob *job, gboolean diagonal, GError **error);
/* Numbers the pieces from 1, in the order of their first pixels. */
void tessera_labels_number (TesseraLabels *self);
void tessera_labels_clear (TesseraLabels *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraLabels, tessera_labels_clear)

/* The first run of row y that reaches past x, or else the first of the next row. */
guint32 tessera_labels_find (const TesseraLabels *self, gint x, gint y);

/* A mask of the pixels whose label is not 0, which reads from `self`. */
TesseraSurface tessera_labels_as_mask (const TesseraLabels *self, gint depth);
/* Writes the label of each pixel of the source as a .npy file. */
gboolean tessera_labels_write (const TesseraLabels *self,
                               TesseraJob          *job,
                               const gchar         *path,
                               GError             **error);
