/* A live filter as a GEGL operation, whose properties are the filter's parameters. */
#pragma once

#include <gegl.h>

#include "job/filter.h"
#include "job/job.h"

#define TESSERA_PROPERTY_FLAGS (G_PARAM_READWRITE | G_PARAM_CONSTRUCT | GEGL_PARAM_PAD_INPUT)

/* The GParamSpec of each parameter that the live filter has. */
GPtrArray *tessera_properties_new (const TesseraFilter *filter);

/* `values` holds a value for each of `specs`.  `source` is the format of the
 * pixels to be filtered.
 */
TesseraSettings *tessera_properties_to_settings (const TesseraFilter *filter,
                                                 const GPtrArray     *specs,
                                                 const GValue        *values,
                                                 const Babl          *source);

void tessera_operation_register (const TesseraFilter *filter);
