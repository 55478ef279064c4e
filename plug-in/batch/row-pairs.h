/* Pairs the rows that a page has in a table with those that have just been measured. */
#pragma once

#include "batch/row-index.h"

/* What an old row is paired with, if not with the new row of that index. */
enum
{
  TESSERA_PAIR_FOREIGN = -2, /* it turns out to be of another measurement */
  TESSERA_PAIR_NONE    = -1
};

typedef struct
{
  GArray   *old;      /* TesseraOldRow */
  gint     *partners; /* for each of those */
  gboolean *unpaired; /* for each new row */
  guint     n_unpaired;
  gboolean  agree; /* each old row of this measurement has the figures of its partner */
} TesseraPairs;

/* Takes over `old`.  `keys` are as in a plan, or NULL.  Rows are paired by their figures, and the
 * rest by their first cells.
 */
TesseraPairs tessera_pairs_find (const TesseraTableFile *file,
                                 GArray                 *old,
                                 const TesseraRows      *rows,
                                 const GPtrArray        *keys);
void         tessera_pairs_clear (TesseraPairs *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraPairs, tessera_pairs_clear)
