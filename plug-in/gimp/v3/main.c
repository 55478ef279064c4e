/* The plug-in for GIMP 3. */
#include <string.h>

#include "gimp/help.h"
#include "gimp/i18n.h"
#include "gimp/tiles.h"
#include "gimp/v3/procedures.h"

G_DECLARE_FINAL_TYPE (TesseraPlugIn, tessera_plug_in, TESSERA, PLUG_IN, GimpPlugIn)

struct _TesseraPlugIn
{
  GimpPlugIn parent;
};

G_DEFINE_TYPE (TesseraPlugIn, tessera_plug_in, GIMP_TYPE_PLUG_IN)

static GList *
query_procedures (GimpPlugIn *plug_in)
{
  GList            *names = NULL;
  g_autoptr (GFile) help  = tessera_find_help ();

  gimp_plug_in_set_help_domain (plug_in, TESSERA_HELP_DOMAIN, help);
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    names = g_list_append (names, g_strconcat (TESSERA_PROCEDURE_PREFIX, (*filter)->name, NULL));
  names = g_list_append (names, g_strdup (TESSERA_PROCEDURE_PREFIX "set-scale"));
  names = g_list_append (names, g_strdup (TESSERA_PROCEDURE_PREFIX "batch"));
  names = g_list_append (names, g_strdup (TESSERA_PROCEDURE_PREFIX "command"));
  return g_list_append (names, g_strdup (TESSERA_PROCEDURE_PREFIX "devices"));
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const gchar *name)
{
  const gchar   *suffix = name + strlen (TESSERA_PROCEDURE_PREFIX);
  GimpProcedure *procedure;

  if (strcmp (suffix, "devices") == 0)
    procedure = tessera_devices_procedure_new (plug_in, name);
  else if (strcmp (suffix, "set-scale") == 0)
    procedure = tessera_scale_procedure_new (plug_in, name);
  else if (strcmp (suffix, "batch") == 0)
    procedure = tessera_batch_procedure_new (plug_in, name);
  else if (strcmp (suffix, "command") == 0)
    procedure = tessera_command_procedure_new (plug_in, name);
  else
    procedure = tessera_filter_procedure_new (plug_in, name, tessera_filter_find (suffix, NULL));
  gimp_procedure_set_attribution (procedure, TESSERA_AUTHORS, TESSERA_AUTHORS, TESSERA_YEAR);
  return procedure;
}

static void
tessera_plug_in_class_init (TesseraPlugInClass *klass)
{
  GimpPlugInClass *plug_in_class = GIMP_PLUG_IN_CLASS (klass);

  plug_in_class->query_procedures = query_procedures;
  plug_in_class->create_procedure = create_procedure;
  plug_in_class->set_i18n         = tessera_set_i18n;
}

static void
tessera_plug_in_init (TesseraPlugIn *self)
{
  tessera_tiles_prepare ();
}

GIMP_MAIN (tessera_plug_in_get_type ())
