/* Which of a page's results are still to be made.
 *
 * One rule holds for rows, pictures and side files.  A result is there if it has the record of this
 * input, as it is now, and of these settings.  If it has the record of other bytes, that is a
 * conflict.  Any other is made again: it gets its record if the two agree, and is a conflict if
 * not.
 */
#pragma once

#include "batch/state.h"

typedef struct
{
  gchar          *path; /* NULL if it is not wanted */
  TesseraStanding standing;
} TesseraNeed;

/* It starts zeroed. */
typedef struct
{
  /* Each holds TesseraNeed.  A still picture is one frame. */
  GArray  *frames, *side_files, *tables;
  gboolean is_complete; /* it has results, and lacks none */
  gboolean lacks_some;  /* a result, or some of its rows, was missing */

  gchar          *name;                    /* of the page's results */
  gchar          *picture_record, *record; /* the second is for rows and side files */
  TesseraRowQuery rows;
} TesseraNeeds;

/* Whether the result is wanted, and has to be made. */
gboolean tessera_need_is_open (const TesseraNeed *need);

/* `name` is that of the page's results.  `digest` is the file's, or NULL if the
 * batch writes no files.  Fails on a conflict.
 */
gboolean tessera_needs_find (TesseraNeeds            *self,
                             TesseraBatch            *batch,
                             const TesseraBatchInput *input,
                             guint                    page,
                             const gchar             *name,
                             const gchar             *digest,
                             GError                 **error);
void     tessera_needs_clear (TesseraNeeds *self);

/* The page's picture, or the last of its frames. */
TesseraNeed *tessera_needs_get_picture (const TesseraNeeds *self);
/* Whether the filter must draw, which it must if any frame is open. */
gboolean tessera_needs_draw (const TesseraNeeds *self);

/* These compare new results with existing ones that had no record, and fail on a conflict. */
gboolean tessera_needs_check_frame (const TesseraNeed   *frame,
                                    const TesseraBatch  *batch,
                                    const TesseraRaster *picture,
                                    GError             **error);
gboolean tessera_needs_check_results (TesseraNeeds         *self,
                                      const TesseraBatch   *batch,
                                      const TesseraResults *results,
                                      GError              **error);
