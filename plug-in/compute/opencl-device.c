/* Calls for one OpenCL device, and what the user is told when they fail. */
#include "compute/history.h"
#include "compute/opencl.h"

/* Some drivers compile when a kernel is first launched, so any call may be slow until the device's
 * kernels have been tried.
 */
#define USUAL_SECONDS 15
#define SECONDS_TO_COMPILE 60

gchar *
tessera_opencl_ask (TesseraDevice *device, TesseraCall *call, gconstpointer bytes)
{
  const TesseraOpenCLDevice *self     = device->state;
  gboolean                   was_lost = self->opencl->is_lost;
  g_autofree gchar          *answer   = NULL;

  call->device = self->index;
  answer       = tessera_opencl_call (
            self->opencl, call, bytes,
      device->only_tried || call->kind == TESSERA_CALL_OPEN ? USUAL_SECONDS : SECONDS_TO_COMPILE);
  if (! answer && ! was_lost)
    {
      g_clear_error (&device->error);
      tessera_fail_with (&device->error, TESSERA_ERROR_DEVICE,
                         self->opencl->child->link.timed_out
                             ? _ ("The driver of %s stopped answering.")
                             : _ ("The driver of %s crashed."),
                         device->name);
      tessera_history_set_fault (device, device->error->message);
    }
  if (device->error)
    return NULL;
  if (! answer)
    tessera_fail_with (&device->error, TESSERA_ERROR_DEVICE,
                       _ ("OpenCL is not used, since a driver has just crashed or hung."));
  else if (call->status == CL_MEM_OBJECT_ALLOCATION_FAILURE
           || call->status == CL_OUT_OF_HOST_MEMORY)
    tessera_fail_with (&device->error, TESSERA_ERROR_DEVICE, _ ("%s ran out of memory in %s."),
                       device->name, call->function);
  else if (call->status != CL_SUCCESS)
    tessera_fail_with (&device->error, TESSERA_ERROR_DEVICE,
                       _ ("%s failed in %s, with OpenCL error %d."), device->name, call->function,
                       call->status);
  return device->error ? NULL : g_steal_pointer (&answer);
}
