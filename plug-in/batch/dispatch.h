/* Which pictures of a batch the processor computes, on the threads that have read them, and which
 * go to the batch's own runner.  Only that one may use OpenCL.
 */
#pragma once

#include "batch/chain.h"

typedef struct
{
  GMutex   lock;
  gboolean runner_only; /* the processor's threads take none */
  gboolean may_use_gpu; /* if not, they take all that they can */
  guint    at_runner;   /* pictures that it has been given, and has not finished */
  guint    left;        /* roughly, those that nobody has taken yet */
  /* Seconds for a pixel, on one thread and by the runner.  The second is 0 until it is known. */
  gdouble on_thread, by_runner;
  guint   runs; /* of the runner, whose first includes its start */
  guint   thread_runs;
} TesseraDispatch;

void tessera_dispatch_init (TesseraDispatch *self, const TesseraChain *chain, guint pictures);
void tessera_dispatch_clear (TesseraDispatch *self);

/* Any thread may call these. */

/* Returns whether the caller is to compute that picture.  If not, the runner has to. */
gboolean tessera_dispatch_take (TesseraDispatch *self, gdouble pixels, gboolean stands_alone);
void
tessera_dispatch_note (TesseraDispatch *self, gboolean by_runner, gdouble pixels, gdouble seconds);

/* Only the runner's thread may call this.  Once the runner turns out to have no GPU, the
 * processor's threads take all that they can.
 */
void tessera_dispatch_look_at (TesseraDispatch *self, TesseraRunner *runner);
