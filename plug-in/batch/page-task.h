/* One page's way through a batch. */
#pragma once

#include "batch/needs.h"

typedef struct
{
  const TesseraBatchInput *input;
  guint                    number;      /* of the page, from 1 */
  gboolean                 is_named;    /* messages name the page as well as the file */
  gboolean                 ends_file;   /* it is the last task of its file */
  gboolean                 is_in_stack; /* its file has other pages */
  TesseraNeeds             needs;

  TesseraBatchPicture picture; /* its raster is as it was read, and then the result */
  TesseraPagePartners partners;
  TesseraResults      results;
  TesseraOutputFile  *encoded; /* the result picture, which is not in its place yet */
  TesseraNotices      notices;
  GError             *error;

  gboolean is_computed;

  /* For the scheduler. */
  gboolean busy;           /* a thread has it */
  gboolean is_from_runner; /* a thread gets it only to encode it */
  gdouble  pixels;
} TesseraPageTask;

/* Adds a task for each page of the file that is wanted, or one that has failed. */
void
tessera_page_tasks_look_over (TesseraBatch *batch, const TesseraBatchInput *input, GQueue *tasks);
void tessera_page_task_free (gpointer task);

/* Whether it has work left. */
gboolean tessera_page_task_is_open (const TesseraPageTask *self);
gboolean tessera_page_task_wants_picture (const TesseraPageTask *self);

/* These are the stages of a task.  Each may set the task's error.  Reading and encoding may run
 * on any thread.  So may computing, if the task stands alone.
 */
void tessera_page_task_read (TesseraPageTask *self);
/* First has GIMP read the file, if only GIMP can.  `chain` is the batch's, or a branch of it.
 * `to_come` counts the pages of the batch, from this one on.
 */
void tessera_page_task_compute (TesseraPageTask *self,
                                TesseraBatch    *batch,
                                TesseraChain    *chain,
                                guint            to_come);
/* Frees the pixels, after encoding them if a picture is wanted. */
void tessera_page_task_encode (TesseraPageTask *self, const TesseraBatch *batch);
/* Compares the results with those that are there, and puts the files in place. */
void tessera_page_task_commit (TesseraPageTask *self, const TesseraBatch *batch);

/* Whether babl is sure to have room for its colour profiles, whatever other threads show it. */
gboolean tessera_page_task_reserve_room (const TesseraPageTask *self, const TesseraBatch *batch);
/* Whether any thread may compute it, now that it has been read. */
gboolean tessera_page_task_stands_alone (const TesseraPageTask *self, const TesseraBatch *batch);
