/* Finds the ends of lines that are nearest to a place.  Unlike a grid, a k-d tree stays quick where
 * many ends lie together.
 */
#pragma once

#include "base/base.h"

typedef struct
{
  TesseraPoint place;
  guint        line, point; /* the second counts from that line's first */
  gboolean     is_taken;
} TesseraEnd;

/* It is inside out, and so infinitely far away, if it holds nothing. */
typedef struct
{
  TesseraPoint least, most;
} TesseraEndBounds;

typedef struct
{
  GArray *ends;
  /* Around the ends that are not taken.  The root is node 1, and the children of n are 2n and 2n
   * + 1. */
  TesseraEndBounds *nodes;
  gsize             leaves;
} TesseraEndTree;

#define TESSERA_MOST_NEAREST_ENDS 10

/* It takes the array over, and reorders it. */
TesseraEndTree tessera_end_tree_new (GArray *ends);
void           tessera_end_tree_clear (TesseraEndTree *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraEndTree, tessera_end_tree_clear)

/* That end is never found again. */
void tessera_end_tree_take (const TesseraEndTree *self, gsize index);
/* Gives up to `wanted` ends, the nearest first, and returns how many those are. */
gint tessera_end_tree_find (const TesseraEndTree *self,
                            TesseraPoint          from,
                            gint                  wanted,
                            const TesseraEnd    **found);
