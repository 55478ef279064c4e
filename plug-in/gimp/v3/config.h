/* Declared parameters as the arguments of GIMP 3 procedures. */
#pragma once

#include <libgimp/gimp.h>

#include "job/filter.h"

void tessera_procedure_add_arguments (GimpProcedure *procedure, const TesseraSchema *schema);
void tessera_procedure_add_returns (GimpProcedure *procedure, const TesseraSchema *declared);
/* Success, with the declared values from index `first` on.  The status has index 0. */
GimpValueArray *tessera_procedure_return (GimpProcedure        *procedure,
                                          gint                  first,
                                          const TesseraSchema  *declared,
                                          const TesseraReturns *returns);

TesseraSettings *tessera_settings_from_config (const TesseraSchema *schema,
                                               GimpProcedureConfig *config);
void tessera_settings_to_config (const TesseraSettings *settings, GimpProcedureConfig *config);

TesseraColor tessera_color_from_gegl (GeglColor *color);
GeglColor   *tessera_color_to_gegl (const TesseraColor *color);
