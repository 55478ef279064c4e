#include "gimp/i18n.h"

/* With no folder given, GIMP looks in `locale` beside the executable. */
gboolean
tessera_set_i18n (GimpPlugIn *plug_in, const gchar *name, gchar **domain, gchar **folder)
{
  *domain = g_strdup (GETTEXT_PACKAGE);
  return TRUE;
}
