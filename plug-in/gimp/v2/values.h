/* Return values, as GIMP 2.10 declares and takes them. */
#pragma once

#include <libgimp/gimp.h>

#include "job/param.h"

/* An array of GimpParamDef. */
GArray *tessera_values_declare (const TesseraParam *returns);

/* An empty array of GimpParam. */
GArray *tessera_values_new (void);
#define TESSERA_ADD_VALUE(values, kind, member, value) \
  g_array_append_vals (values, &(GimpParam){ .type = (kind), .data.member = (value) }, 1)
/* Takes over `strings`, and adds their number before them. */
void tessera_values_add_strings (GArray *values, GStrv strings);
