#include "job/memo.h"

#include "job/provenance.h"

gchar *
tessera_memo_make_key (const TesseraSettings *settings,
                       const TesseraRect     *area,
                       const gchar *const    *later)
{
  g_autoptr (TesseraSettings) early   = tessera_settings_copy (settings);
  g_autofree gchar           *options = NULL;

  for (; *later; later++)
    tessera_settings_set (early, *later, tessera_settings_find (early, *later)->initial, NULL);
  options = tessera_settings_describe (early, TESSERA_RECORD_IMAGE);
  return g_strdup_printf ("%dx%d %s", area->width, area->height, options);
}

void
tessera_memo_clear (TesseraMemo *self)
{
  if (self->data)
    self->free_data (self->data);
  g_free (self->key);
  *self = (TesseraMemo){ 0 };
}
