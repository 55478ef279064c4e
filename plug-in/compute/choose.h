/* Which device gets a job. */
#pragma once

#include "compute/device.h"
#include "compute/opencl-client.h"

/* Every device, best first, ending with the built-in one.  If OpenCL has none
 * to add, `why_no_opencl` says so.  In these functions, `opencl` must not have been started yet.
 */
GPtrArray *tessera_list_devices (TesseraOpenCL *opencl, GError **why_no_opencl);

/* What `request` stands for once TESSERA_DEVICE has had its say. */
const gchar *tessera_resolve_request (const gchar *request);

/* The devices that `request` allows, best first.  It is an error if none does.
 * For "auto" they end with the built-in one.  Trouble that did not prevent
 * a choice is added to `notice`.
 */
GPtrArray *tessera_choose_devices (TesseraOpenCL *opencl,
                                   const gchar   *request,
                                   GString       *notice,
                                   GError       **error);

/* Adds a line for each maker of such a card.  `devices` are all that were listed. */
void tessera_describe_unused_gpus (const GPtrArray *devices, GString *report);
