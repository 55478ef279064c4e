/* Which file is paired with which, for file:FROM/TO. */
#pragma once

#include "job/plan.h"

/* The path of the file that exists, and is the only one that the rule can mean. */
gchar *tessera_paired_file_find (const TesseraPartnerPlan *rule, const gchar *path, GError **error);

/* Drops the TesseraBatchInput that a rule of the plan does not apply to, and those that are
 * another's partner.  It fails if none is left.
 */
gboolean
tessera_paired_files_keep_firsts (const TesseraPlan *plan, GPtrArray *inputs, GError **error);
