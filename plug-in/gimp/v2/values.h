/* Return values, as GIMP 2.10 declares and takes them. */
#pragma once

#include <libgimp/gimp.h>

#include "params/returns.h"

/* An array of GimpParamDef. */
GArray *tessera_values_declare (const TesseraSchema *declared);

/* An empty array of GimpParam. */
GArray *tessera_values_new (void);
#define TESSERA_ADD_VALUE(values, kind, member, value) \
  g_array_append_vals (values, &(GimpParam){ .type = (kind), .data.member = (value) }, 1)
/* Adds copies of the declared values, and returns `values`. */
GArray *tessera_values_add_returns (GArray               *values,
                                    const TesseraSchema  *declared,
                                    const TesseraReturns *returns);
