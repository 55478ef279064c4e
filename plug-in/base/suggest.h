/* Helps someone who has mistyped a name. */
#pragma once

#include "base/base.h"

/* The names, with commas between them. */
gchar *tessera_join_names (const GPtrArray *names);

/* Adds a question to the error, if one of `names` is near to what was typed.  `prefix` goes before
 * the one that is suggested.
 */
void
tessera_suggest (const gchar *typed, const GPtrArray *names, const gchar *prefix, GError **error);
