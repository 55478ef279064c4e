/* Conditions on settings, such as the one under which a parameter has an effect.
 *
 * A term is `name=a|b`, or `name!=a|b`; an empty value stands for empty text.
 * Terms are joined by " and ", and such clauses by " or ":
 *
 *   "shape=disc|ring and fill=true or mask-file!="
 */
#pragma once

#include "base/notices.h"
#include "params/settings.h"

typedef struct
{
  const TesseraParam *param;
  gboolean            negated;
  GStrv               values;
  gboolean            ends_clause; /* "or" follows it, or nothing does */
} TesseraTerm;

/* Returns the TesseraTerm in their order. */
GArray *tessera_condition_parse (const gchar *condition, const TesseraSchema *schema);

gboolean tessera_term_holds (const TesseraTerm *term, const TesseraSettings *settings);
/* NULL is the condition that always holds. */
gboolean tessera_condition_holds (const gchar *condition, const TesseraSettings *settings);

/* Tells of each setting that is not the default, and has no effect beside the others. */
void tessera_settings_tell_idle (const TesseraSettings *settings, TesseraNotices *notices);

/* Sets what the `given` parameters imply or suggest, and fails if they contradict each other.
 * With NULL, those that are not at their defaults count as given.
 */
gboolean tessera_settings_imply (TesseraSettings *settings, const GPtrArray *given, GError **error);
/* Parses the options of a call, and sets what they imply. */
gboolean
tessera_settings_parse_call (TesseraSettings *settings, const gchar *options, GError **error);
