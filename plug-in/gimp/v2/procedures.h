/* The procedures of GIMP 2.10.  Each is installed by one function, and run by
 * another, which returns its values after the status, or NULL.
 */
#pragma once

#include <libgimp/gimp.h>

#include "filters/filter.h"
#include "gimp/names.h"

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

/* An empty array of GimpParam. */
GArray *tessera_values_new (void);
#define TESSERA_ADD_VALUE(values, kind, member, value) \
  g_array_append_vals (values, &(GimpParam){ .type = (kind), .data.member = (value) }, 1)
/* Takes over `strings`, and adds their number before them. */
void tessera_values_add_strings (GArray *values, GStrv strings);
