/* A walk as lines: for a path in GIMP, and for an SVG file. */
#pragma once

#include "filters/walk/strokes.h"

/* Every step of a walk, on the host.  It starts zeroed. */
typedef struct
{
  Step  *steps; /* for each walker, its start and then its steps */
  gint64 row;
} TesseraTrace;

/* Fails in a plan if the lines could have more points than their kind allows. */
gboolean tessera_trace_plan (const TesseraJob *job, const TesseraPen *pen, GError **error);

/* Leaves it zeroed if no lines are wanted. */
void tessera_trace_init (TesseraTrace *self, const TesseraJob *job, const TesseraPen *pen);
void tessera_trace_take (TesseraTrace *self, const TesseraChunk *chunk);
/* Gives the job its path and its SVG file.  `colors` has the colour that each walker carries, with
 * red in the lowest byte, or is NULL.
 */
gboolean tessera_trace_finish (const TesseraTrace *self,
                               TesseraJob         *job,
                               const TesseraPen   *pen,
                               const guint32      *colors,
                               GError            **error);
void     tessera_trace_clear (TesseraTrace *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraTrace, tessera_trace_clear)
