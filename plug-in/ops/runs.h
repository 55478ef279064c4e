/* Finds the connected pieces of a mask on the device: from its bits to runs, and on to labels. */
#pragma once

#include "ops/labels.h"
#include "ops/source.h"

/* A plane of bits, in the form that label.h describes.  Its bits are undefined unless `zeroed`. */
TesseraPlane *tessera_bits_new (TesseraDevice *device, TesseraRect rect, gboolean zeroed);
/* The pixels of some runs, which lie within `rect`.  Their places count from the corner of `area`.
 */
TesseraPlane *tessera_bits_from_runs (TesseraDevice     *device,
                                      TesseraRect        rect,
                                      const TesseraRect *area,
                                      const Run         *runs,
                                      gsize              n_runs);
/* The pixels of all the runs. */
TesseraPlane *tessera_bits_from_labels (TesseraDevice *device, const TesseraLabels *labels);
/* The pixels that a source examines, which must have a `within`. */
TesseraPlane *tessera_bits_read (const TesseraSource *source, gdouble share, GError **error);
/* Sets the bits from which no path along the axes leads to the edge. */
gboolean tessera_bits_fill_holes (const TesseraPlane *bits, GError **error);

typedef struct
{
  const TesseraPlane *bits;
  guint32             end; /* the index after the last */
  TesseraBuffer      *runs, *firsts, *parents;
} TesseraRuns;

/* Lists the runs of the bits, each as its own parent. */
gboolean tessera_runs_list (TesseraRuns *self, const TesseraPlane *bits, GError **error);
/* Joins those that touch. */
void tessera_runs_join (const TesseraRuns *self, gboolean diagonal);
/* Moves them to the host, where their labels are still their parents. */
gboolean tessera_runs_fetch (TesseraRuns *self, TesseraLabels *labels, GError **error);
/* Does those three for the runs of the bits. */
gboolean tessera_bits_join (const TesseraPlane *bits,
                            gboolean            diagonal,
                            TesseraLabels      *labels,
                            GError            **error);

/* The runs of the pixels that a source with a `within` examines.  Each is its own parent. */
gboolean tessera_runs_read (const TesseraSource *source,
                            gdouble              share,
                            TesseraLabels       *labels,
                            GError             **error);

/* Runs that one work item takes. */
gint tessera_runs_each (const TesseraDevice *device);
/* The first launch of a kernel that lists things, as label.h describes it.  Returns where each
 * item's entries start, and sets `length` to that of the list.  Entry 0 is left free.
 */
TesseraBuffer *tessera_count_entries (TesseraDevice *device,
                                      TesseraLaunch *launch,
                                      guint32       *length,
                                      GError       **error);
