/* A GIMP 3 plug-in that only starts GEGL: the least that a filter can cost. */
#include <libgimp/gimp.h>

G_DECLARE_FINAL_TYPE (Empty, empty, EMPTY, PLUG_IN, GimpPlugIn)

struct _Empty
{
  GimpPlugIn parent;
};

G_DEFINE_TYPE (Empty, empty, GIMP_TYPE_PLUG_IN)

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer data)
{
  gegl_init (NULL, NULL);
  return gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
}

static GList *
query (GimpPlugIn *plug_in)
{
  return g_list_append (NULL, g_strdup ("plug-in-empty"));
}

static GimpProcedure *
create (GimpPlugIn *plug_in, const gchar *name)
{
  return gimp_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
}

static void
empty_class_init (EmptyClass *klass)
{
  GIMP_PLUG_IN_CLASS (klass)->query_procedures = query;
  GIMP_PLUG_IN_CLASS (klass)->create_procedure = create;
  GIMP_PLUG_IN_CLASS (klass)->set_i18n         = NULL;
}

static void
empty_init (Empty *self)
{
}

GIMP_MAIN (empty_get_type ())
