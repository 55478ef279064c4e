/* The values that a procedure returns. */
#pragma once

#include "params/param.h"

/* They are the schema's own struct, and remember their schema.  Numbers start
 * as 0, texts as NULL, and arrays empty.  The struct owns its texts and arrays.
 */
typedef void TesseraReturns;

/* A schema without `params` has no values. */
TesseraReturns *tessera_returns_new (const TesseraSchema *schema);
void            tessera_returns_free (TesseraReturns *returns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraReturns, tessera_returns_free)

/* A single value as people read it, in their locale. */
gchar *tessera_returns_show (const TesseraReturns *returns, const TesseraParam *value);

/* Adds a copy of `text` to an array of strings, whose data is also a GStrv. */
void tessera_strings_add (GArray *strings, const gchar *text);
