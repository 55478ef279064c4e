/* What a job reads: a drawable as the user sees it, and the selection. */
#pragma once

#include "gimp/tiles.h"
#include "job/filter.h"

typedef struct
{
  TesseraHandle image, drawable;
  TesseraHandle source;  /* the drawable, or a stand-in for it */
  TesseraHandle scratch; /* an image that holds the stand-in */
  gint          x, y;    /* of the source, in the image */
  gboolean      selected;
  gboolean      missed; /* the selection lies elsewhere */
  TesseraTiles  pixels, selection;
  TesseraPlane *kept; /* a copy of the pixels, or NULL */
} TesseraInput;

/* Finds the source, and sets job->area.  Then the job can be planned. */
gboolean tessera_input_locate (TesseraInput *self,
                               TesseraHandle image,
                               TesseraHandle drawable,
                               TesseraJob   *job,
                               GError      **error);
/* Gives a planned job its source, selection, encoding and resolution. */
gboolean tessera_input_open (TesseraInput *self, TesseraJob *job, GError **error);
/* Fetches the source once for a job that would do so twice, if it is small enough. */
void tessera_input_keep (TesseraInput *self, TesseraJob *job);
void tessera_input_clear (TesseraInput *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraInput, tessera_input_clear)
