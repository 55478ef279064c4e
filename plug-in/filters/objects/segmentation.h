/* The first stage of counting objects: from the match to the pieces that may be objects.  It is
 * the slow one, and gives plain data on the host, which a preview can keep.
 */
#pragma once

#include "job/job.h"

/* It starts zeroed. */
typedef struct
{
  TesseraLabels pieces;
  GArray       *values;       /* of the pieces, if they are a label map's; or NULL */
  gboolean      diagonal;     /* a piece may hang together by a corner */
  gboolean      may_be_apart; /* or not at all */

  /* The pixels with examined ones on all four sides; zeroed if only the area's edge is an edge. */
  TesseraLabels interior;
  /* What objects may grow over, and what may be background; zeroed unless that is asked for. */
  TesseraLabels  examined;
  TesseraRegions regions;
  TesseraShape   region;
  gboolean       is_in_dish; /* slivers along the edge are its rim */

  /* What min-size=auto stands for; or -1 if tessera_sizes_find_minimum () is to say. */
  gint             min_size;
  TesseraSizeHints sizes;

  gdouble          level, from, to; /* as a matcher has them */
  TesseraHistogram histogram;
  gboolean         may_be_noise;
  gchar           *chosen; /* as results.chosen has it */
} TesseraSegmentation;

gboolean tessera_segmentation_find (TesseraSegmentation *self,
                                    TesseraJob          *job,
                                    const TesseraSource *source,
                                    GError             **error);
void     tessera_segmentation_clear (TesseraSegmentation *self);

/* The value that a piece has in its label map; NAN if there is no map, or for the piece 0. */
gdouble tessera_segmentation_get_value (const TesseraSegmentation *self, guint32 piece);
