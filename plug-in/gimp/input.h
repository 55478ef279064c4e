/* What a job reads: a drawable as the user sees it, and the selection.
 *
 * It reads copies of both, so that nothing the user does during a long job can
 * reach it.  A copy shares its tiles with the original, and so costs little.
 */
#pragma once

#include "gimp/measured.h"
#include "gimp/state.h"
#include "job/job.h"

typedef struct
{
  gboolean      located;
  TesseraHandle image, drawable;
  TesseraState  state;    /* of those two, when the copies were made */
  TesseraHandle source;   /* the copy that is read */
  TesseraHandle filtered; /* the drawable under its live filters, in an image of its own; or none */
  TesseraHandle mask;     /* the copy of the selection, or none */
  gint          x, y;     /* of the source, in the image */
  gboolean      missed;   /* the selection lies elsewhere */
  gboolean      looks_past_selection; /* a count has made it, so the one before stands in */
  TesseraTiles  pixels, selection;
  TesseraMeasured measured;
  TesseraBitmap  *kept;     /* the source's pixels in memory, or NULL */
  GArray         *outlines; /* of the paths, if the job reads them */
} TesseraInput;

/* Finds the source, and sets the job's area.  Then the job can be planned.  `made` may be NULL. */
gboolean tessera_input_locate (TesseraInput               *self,
                               TesseraHandle               image,
                               TesseraHandle               drawable,
                               const TesseraMadeSelection *made,
                               TesseraJob                 *job,
                               GError                    **error);
/* Gives a planned job its source, selection, encoding and scale. */
gboolean tessera_input_open (TesseraInput *self, TesseraJob *job, GError **error);
/* Fetches the source once for a job that would do so twice, if it is small enough. */
void tessera_input_keep (TesseraInput *self, TesseraJob *job);
void tessera_input_clear (TesseraInput *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraInput, tessera_input_clear)
