#include "gimp/last-values.h"

#include "files/migrations.h"

static void
take_what_is_of_picture (TesseraSettings *settings, const TesseraSettings *own)
{
  const TesseraSchema        *schema   = tessera_settings_get_schema (settings);
  g_autoptr (TesseraSettings) defaults = tessera_settings_new (schema);

  for (const TesseraParam *param = schema->params; param->name; param++)
    if (tessera_param_is_of_picture (param))
      tessera_settings_take (settings, param, own ? own : defaults);
}

TesseraSettings *
tessera_last_values_new (const TesseraSettings *settings)
{
  TesseraSettings *kept = tessera_settings_copy (settings);

  take_what_is_of_picture (kept, NULL);
  tessera_pin_stored_options (kept);
  return kept;
}

void
tessera_last_values_adopt (TesseraSettings *settings, const TesseraSettings *own)
{
  take_what_is_of_picture (settings, own);
  tessera_migrate_stored_options (settings);
}
