/* Settings in the words of a dialog, where the command and scripts have name=value. */
#pragma once

#include "params/settings.h"

/* The label of each of the `params`, which holds TesseraParam, and its value as its control shows
 * it. */
gchar *tessera_settings_show (const TesseraSettings *settings, const GPtrArray *params);
/* A message, with labels in place of the names of the schema's parameters. */
gchar *tessera_schema_reword (const TesseraSchema *schema, const gchar *message);
