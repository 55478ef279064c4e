/* The procedures of GIMP 2.10.  Each is installed by one function, and run by
 * another, which returns its values after the status, or NULL.
 */
#pragma once

#include <libgimp/gimp.h>

#include "gimp/names.h"
#include "gimp/v2/values.h"
#include "job/job.h"

void    tessera_filter_procedure_install (const TesseraFilter *filter);
GArray *tessera_filter_procedure_run (const TesseraFilter *filter,
                                      gint                 n_arguments,
                                      const GimpParam     *arguments,
                                      GError             **error);

void tessera_devices_procedure_install (void);
GArray *
tessera_devices_procedure_run (gint n_arguments, const GimpParam *arguments, GError **error);

void    tessera_batch_procedures_install (void);
GArray *tessera_batch_procedure_run (gint n_arguments, const GimpParam *arguments, GError **error);
GArray *tessera_command_procedure_run (GError **error);

void    tessera_scale_procedure_install (void);
GArray *tessera_scale_procedure_run (gint n_arguments, const GimpParam *arguments, GError **error);
