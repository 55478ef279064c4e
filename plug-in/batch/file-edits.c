#include "batch/file-edits.h"

#include "job/edits.h"
#include "job/provenance.h"

static gchar *
describe_search (TesseraSettings *settings)
{
  const TesseraParam *unit = tessera_settings_find (settings, TESSERA_UNIT);

  if (unit)
    tessera_settings_set (settings, unit->name, unit->initial, NULL);
  return tessera_settings_describe (settings, TESSERA_RECORD_NO_SCALE | TESSERA_RECORD_NO_EDITS);
}

gboolean
tessera_file_edits_take (const TesseraFileEdits *self,
                         TesseraSettings        *settings,
                         gboolean               *taken,
                         TesseraNotices         *notices,
                         GError                **error)
{
  const gchar                *own    = tessera_settings_get_edits (settings);
  g_autoptr (TesseraSettings) stored = NULL, ours = NULL;
  g_autofree gchar           *then = NULL, *now = NULL;

  if (! own || *own || ! (self->options || self->problem))
    return TRUE;
  if (self->problem)
    return tessera_fail (error,
                         _ ("%s To measure the picture without its corrections, give edits=none."),
                         self->problem);
  stored = tessera_settings_new (tessera_settings_get_schema (settings));
  if (! tessera_settings_parse (stored, self->options, error))
    return FALSE;
  ours = tessera_settings_copy (settings);
  *taken
      = tessera_settings_set (settings, TESSERA_EDITS, tessera_settings_get_edits (stored), NULL);
  then = describe_search (stored);
  now  = describe_search (ours);
  if (! g_str_equal (then, now))
    tessera_notices_add (
        notices, DOUBT,
        N_ ("The corrections of this picture were made with other settings, so check that they still fit."));
  return TRUE;
}
