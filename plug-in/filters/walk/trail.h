/* Lists a walk's steps, a chunk at a time, so that memory does not grow with them. */
#pragma once

#include "filters/walk/confines.h"
#include "filters/walk/strokes.h"

/* With frames, all the walkers of an unguided walk are under way at once. */
#define TESSERA_MOST_WALKERS_AT_ONCE (1 << 22)

typedef struct
{
  const TesseraPen      *pen;
  const TesseraConfines *confines;
  /* An unguided walk's steps are cut into this many equal parts, one for each frame.  All walkers
   * finish a part before any begins the next.
   */
  gint parts;
  gboolean (*take) (const TesseraChunk *chunk, gpointer data, GError **error);
  gpointer data;

  /* Once it has run. */
  gint64  steps;        /* that were listed */
  gdouble end_x, end_y; /* of walker 0 */
} TesseraTrail;

/* The chunks are the same on every device.  It is a step that is `share` of the rest. */
gboolean tessera_trail_run (TesseraTrail *self, TesseraJob *job, gdouble share, GError **error);
