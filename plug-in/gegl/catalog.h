/* The live filters, each a view of one of the filters.
 *
 * XCF files hold the names of operations and properties, and choices by their
 * number, so none of those may change.
 */
#pragma once

#include "job/filter.h"

/* What one pixel of the result depends on. */
typedef struct
{
  gint     cell;  /* the side of the square, on the layer's grid, that it is in */
  gint     halo;  /* pixels around that square */
  gboolean wraps; /* beyond an edge lies the opposite one */
} TesseraReach;

typedef struct
{
  const gchar *name; /* tessera:NAME */
  const gchar *type_name;
  const gchar *filter;
  const gchar *title, *blurb, *categories;
  const gchar *fixed; /* an options string */
  /* Parameters that are not properties, and choices that are not offered. */
  const gchar *const *omitted;
  TesseraReach (*reach) (const TesseraSettings *settings);
} TesseraLive;

/* Ends with a NULL name. */
extern const TesseraLive tessera_live_filters[];

const TesseraSchema *tessera_live_schema (const TesseraLive *live);
gboolean             tessera_live_omits (const TesseraLive *live, const gchar *name);
