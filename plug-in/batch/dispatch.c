#include "batch/dispatch.h"

#include <math.h>

#include "compute/choose.h"

/* What a GPU is thought to need for its start and a first picture. */
#define FIRST_SECONDS 0.8

void
tessera_dispatch_init (TesseraDispatch *self, const TesseraChain *chain, guint pictures)
{
  const gchar *request
      = tessera_resolve_request (((const TesseraCommon *) chain->settings)->device);
  gboolean is_auto = g_str_equal (request, "auto");

  *self = (TesseraDispatch){ .runner_only = tessera_chain_asks_gimp (chain)
                                            || ! (is_auto || g_str_equal (request, "builtin")),
                             .may_use_gpu = is_auto,
                             .left        = pictures,
                             .on_thread   = chain->prototype.plan.work
                                          / tessera_job_pixels (&chain->prototype) };
  g_mutex_init (&self->lock);
}

void
tessera_dispatch_clear (TesseraDispatch *self)
{
  g_mutex_clear (&self->lock);
}

/* A GPU is never left idle.  A thread helps it only with a picture that will be done before the GPU
 * could have done all the rest.  One that is still starting when a thread has finished a picture
 * cannot be counted on.
 */
static gboolean
helps_gpu (const TesseraDispatch *self, gdouble pixels)
{
  gdouble rest = self->runs > 1          ? self->by_runner * pixels * (self->left + self->at_runner)
                 : self->thread_runs > 0 ? INFINITY
                                         : FIRST_SECONDS;

  return self->at_runner > 0 && self->on_thread * pixels < rest;
}

gboolean
tessera_dispatch_take (TesseraDispatch *self, gdouble pixels, gboolean stands_alone)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gboolean                 takes
      = stands_alone && ! self->runner_only && (! self->may_use_gpu || helps_gpu (self, pixels));

  self->left -= self->left > 0;
  self->at_runner += ! takes;
  return takes;
}

void
tessera_dispatch_note (TesseraDispatch *self, gboolean by_runner, gdouble pixels, gdouble seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  *(by_runner ? &self->by_runner : &self->on_thread) = seconds / MAX (pixels, 1);
  self->thread_runs += ! by_runner;
  self->at_runner -= by_runner;
  self->runs += by_runner;
}

void
tessera_dispatch_look_at (TesseraDispatch *self, TesseraRunner *runner)
{
  gboolean                 may_use_opencl = tessera_runner_may_use_opencl (runner);
  g_autoptr (GMutexLocker) locker         = g_mutex_locker_new (&self->lock);

  self->may_use_gpu = self->may_use_gpu && may_use_opencl;
}
