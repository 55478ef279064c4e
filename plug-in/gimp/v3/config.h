/* Declared parameters as the arguments of GIMP 3 procedures. */
#pragma once

#include <libgimp/gimp.h>

#include "job/param.h"

/* A procedure that needs no image.  Its first argument is the run mode. */
GimpProcedure *
tessera_procedure_new (GimpPlugIn *plug_in, const gchar *name, GimpRunFunc run, const gchar *blurb);

void tessera_procedure_add_arguments (GimpProcedure *procedure, const TesseraSchema *schema);
void tessera_procedure_add_returns (GimpProcedure *procedure, const TesseraParam *returns);

TesseraSettings *tessera_settings_from_config (const TesseraSchema *schema,
                                               GimpProcedureConfig *config);

void tessera_settings_to_config (const TesseraSchema   *schema,
                                 const TesseraSettings *settings,
                                 GimpProcedureConfig   *config);

TesseraColor tessera_color_from_gegl (GeglColor *color);
GeglColor   *tessera_color_to_gegl (const TesseraColor *color);
