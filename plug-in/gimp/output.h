/* Where a job's result goes.
 *
 * Pixels are written where the user cannot see them: to a layer that is not in
 * the image yet, or to the shadow buffer.  The image changes only on commit,
 * in one undo step, so an error or a kill before then leaves it as it was.
 */
#pragma once

#include "gimp/input.h"

typedef struct
{
  const TesseraInput *input;
  TesseraTarget       target;
  TesseraRect         area;    /* in the image */
  TesseraHandle       image;   /* that `layer` is made for */
  TesseraHandle       layer;   /* not yet inserted; none if the shadow is written */
  TesseraHandle       channel; /* the selection to be */
  gboolean            merged, resized, add_alpha;
  TesseraTiles        pixels, matches;
} TesseraOutput;

/* Gives the job its result and matches surfaces. */
gboolean tessera_output_open (TesseraOutput      *self,
                              const TesseraInput *input,
                              TesseraJob         *job,
                              GError            **error);
/* Returns the drawable that holds the result, or TESSERA_NONE. */
TesseraHandle tessera_output_commit (TesseraOutput *self, const gchar *name);
void          tessera_output_clear (TesseraOutput *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraOutput, tessera_output_clear)
