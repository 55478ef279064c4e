/* Carries out corrections on the objects' pixels.  Only what a correction touches is copied, so
 * each costs little, however large the picture is.  Places count from the area's corner.
 */
#pragma once

#include "filters/objects/stages.h"
#include "job/edits.h"
#include "ops/label-sets.h"

/* An object or a rejected piece. */
typedef struct
{
  GArray     *runs; /* Run, in raster order; it has none once it is part of another */
  TesseraRect box;
  guint32     piece;  /* that it came from, or 0 */
  guint32     region; /* its row */
  guint32     number; /* 0 if it has never been an object */
  gboolean    is_object, is_changed;
} TesseraThing;

typedef struct
{
  const TesseraObjects  *objects;
  const TesseraCounting *counting;

  TesseraGroupedRuns grouped;
  guint32           *numbers;  /* that each piece has as an object, or 0 */
  TesseraThing     **of_piece; /* for each that has been looked at */
  GPtrArray         *all, *changed;
  guint32            last_number;
  guint              discs; /* added objects for which no outline was found */
} TesseraEditor;

TesseraEditor tessera_editor_new (const TesseraObjects *objects, const TesseraCounting *counting);
void          tessera_editor_clear (TesseraEditor *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraEditor, tessera_editor_clear)

/* The edit's places are in the source.  Returns FALSE if it has changed nothing. */
gboolean tessera_editor_apply (TesseraEditor *self, TesseraEdit edit);

/* Whether a piece is now part of a thing that was changed. */
gboolean tessera_editor_has_changed (const TesseraEditor *self, guint32 piece);
guint32  tessera_thing_count_pixels (const TesseraThing *self);
/* Orders two Run, or two structs that start with one. */
gint tessera_compare_runs (gconstpointer a, gconstpointer b);
