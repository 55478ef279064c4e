/* The procedures of GIMP 3. */
#pragma once

#include <libgimp/gimp.h>

#include "gimp/names.h"
#include "job/job.h"

GimpProcedure *
tessera_filter_procedure_new (GimpPlugIn *plug_in, const gchar *name, const TesseraFilter *filter);
GimpProcedure *tessera_devices_procedure_new (GimpPlugIn *plug_in, const gchar *name);
GimpProcedure *tessera_batch_procedure_new (GimpPlugIn *plug_in, const gchar *name);
GimpProcedure *tessera_command_procedure_new (GimpPlugIn *plug_in, const gchar *name);
GimpProcedure *tessera_scale_procedure_new (GimpPlugIn *plug_in, const gchar *name);
