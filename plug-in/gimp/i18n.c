#include "gimp/i18n.h"

#if GIMP_MAJOR_VERSION == 2
void
tessera_i18n_query (void)
{
}

void
tessera_i18n_run (void)
{
}
#else
gboolean
tessera_set_i18n (GimpPlugIn *plug_in, const gchar *name, gchar **domain, gchar **folder)
{
  return FALSE;
}
#endif
