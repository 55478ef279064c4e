/* The parent's side of the child process that runs OpenCL.  All devices of one list share it. */
#pragma once

#include "base/child.h"
#include "compute/opencl-calls.h"

typedef struct
{
  TesseraChild *child; /* NULL until it is started */
  gint64        memory;
  guint64       memory_end; /* addresses in it are never used twice */
  gint          unanswered; /* launches and uploads that may still be under way */
  gboolean      is_lost;    /* it has crashed or hung */
} TesseraOpenCL;

/* Names a program that calls tessera_opencl_serve_if_asked (), by its path or as the shell does. */
void tessera_opencl_set_server (const gchar *program);

TesseraOpenCL *tessera_opencl_new (void);
/* Take a reference with g_atomic_rc_box_acquire ().  The child ends with the last. */
void tessera_opencl_unref (TesseraOpenCL *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraOpenCL, tessera_opencl_unref)

gboolean tessera_opencl_start (TesseraOpenCL *self, GError **error);
/* Leaves the processors to other work.  Any thread may call it. */
void tessera_opencl_lower_priority (TesseraOpenCL *self);

/* Puts the answer in the place of `call`, and returns its bytes with a zero after them.  Returns
 * NULL if the child has crashed, or has hung for that many seconds.  TESSERA_DRIVER_TIMEOUT stands
 * in for those.
 */
gchar *
tessera_opencl_call (TesseraOpenCL *self, TesseraCall *call, gconstpointer bytes, gdouble seconds);
