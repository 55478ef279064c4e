/* The centre lines of a shape: smooth, from tip to tip, and without the spurs of a ragged outline.
 */
#pragma once

#include "ops/silhouette.h"

/* A line between two nodes, each of which is a tip or a fork.  A ring starts and ends at one node.
 */
typedef struct
{
  guint    nodes[2];
  gboolean is_tip[2];
  GArray  *points; /* TesseraPoint, in the coordinates of the runs */
} TesseraBranch;

typedef struct
{
  GArray *branches; /* TesseraBranch */
  guint   n_nodes;
} TesseraSkeleton;

/* The runs are in raster order, and need not hang together. */
TesseraSkeleton tessera_skeleton_find (const Run *runs, guint32 n);
void            tessera_skeleton_clear (TesseraSkeleton *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraSkeleton, tessera_skeleton_clear)

/* `longest` is between the two tips that are farthest apart along the lines.  Lines that hang
 * together and have fewer than two tips, such as a ring, count whole.
 */
void tessera_skeleton_measure (const TesseraSkeleton *self,
                               TesseraPoint           pixel_size,
                               gdouble               *longest,
                               gdouble               *total);
