/* The plug-in for GIMP 3. */
#include "compute/opencl-server.h"
#include "gimp/last-values.h"
#include "gimp/procedures.h"
#include "gimp/tiles.h"
#include "gimp/v3/config.h"
#include "params/condition.h"

G_DECLARE_FINAL_TYPE (TesseraPlugIn, tessera_plug_in, TESSERA, PLUG_IN, GimpPlugIn)

struct _TesseraPlugIn
{
  GimpPlugIn parent;
};

G_DEFINE_TYPE (TesseraPlugIn, tessera_plug_in, GIMP_TYPE_PLUG_IN)

/* `image` is NULL for a procedure that takes none. */
static GimpValueArray *
run_on_image (GimpProcedure       *procedure,
              GimpRunMode          mode,
              GimpImage           *image,
              GimpDrawable       **drawables,
              GimpProcedureConfig *config,
              gpointer             data)
{
  const TesseraProcedure     *own      = data;
  g_autoptr (TesseraSettings) settings = tessera_settings_from_config (&own->schema, config);
  TesseraCall       call  = { gimp_procedure_get_name (procedure), mode,     own->filter, image,
                       drawables ? drawables[0] : NULL,     settings, procedure,   config };
  GError           *error = NULL;
  GimpPDBStatusType status;
  GimpValueArray   *values;

  /* What goes wrong in GIMP's own procedures is ours to report. */
  gimp_plug_in_set_pdb_error_handler (gimp_procedure_get_plug_in (procedure),
                                      GIMP_PDB_ERROR_HANDLER_PLUGIN);
  if (own->takes_image && mode != GIMP_RUN_NONINTERACTIVE)
    tessera_last_values_adopt (settings, NULL);
  if (own->filter && (! call.drawable || drawables[1]))
    tessera_refuse (&error, _ ("%s works on exactly one drawable."), _ (own->filter->title));
  else if (mode != GIMP_RUN_NONINTERACTIVE || tessera_settings_imply (settings, NULL, &error))
    own->run (&call, &error);

  status = error ? tessera_status_of (error) : GIMP_PDB_SUCCESS;
  if (status == GIMP_PDB_CANCEL)
    g_clear_error (&error);
  values = status == GIMP_PDB_SUCCESS
               ? tessera_procedure_return (procedure, own->filter ? 3 : 1 + own->gives_layer,
                                           &own->returns, call.results.returns)
               : gimp_procedure_new_return_values (procedure, status, error);
  if (status == GIMP_PDB_SUCCESS && (own->filter || own->gives_layer))
    g_value_set_object (gimp_value_array_index (values, 1), call.layer);
  if (status == GIMP_PDB_SUCCESS && own->filter)
    g_value_take_string (gimp_value_array_index (values, 2), call.device);
  tessera_results_clear (&call.results);
  return values;
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer data)
{
  GimpRunMode mode;

  g_object_get (config, "run-mode", &mode, NULL);
  return run_on_image (procedure, mode, NULL, NULL, config, data);
}

static GList *
query_procedures (GimpPlugIn *plug_in)
{
  GList            *names  = NULL;
  g_autofree gchar *folder = g_path_get_dirname (gimp_get_progname ());
  g_autoptr (GFile) help   = g_file_new_build_filename (folder, "help", NULL);

  gimp_plug_in_set_help_domain (plug_in, TESSERA_HELP_DOMAIN, help);
  for (const TesseraProcedure *own = tessera_procedures (); own->name; own++)
    names = g_list_append (names, g_strconcat (TESSERA_PROCEDURE_PREFIX, own->name, NULL));
  return names;
}

static void
add_to_menus (GimpProcedure *procedure, const TesseraProcedure *own)
{
  g_autofree gchar *path = tessera_menu_path (own->group);
  g_autofree gchar *second
      = g_strconcat ("<Image>/Filters/", own->filter ? own->filter->menu : NULL, NULL);

  gimp_procedure_set_sensitivity_mask (procedure, own->filter ? GIMP_PROCEDURE_SENSITIVE_DRAWABLE
                                                  : own->takes_image
                                                      ? GIMP_PROCEDURE_SENSITIVE_DRAWABLE
                                                            | GIMP_PROCEDURE_SENSITIVE_DRAWABLES
                                                            | GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES
                                                      : GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  gimp_procedure_set_menu_label (procedure, _ (own->label));
  gimp_procedure_add_menu_path (procedure, path);
  if (own->filter && own->filter->menu)
    gimp_procedure_add_menu_path (procedure, second);
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const gchar *name)
{
  TesseraProcedure *own = (TesseraProcedure *) tessera_procedure_find (name);
  GimpProcedure    *procedure
      = own->takes_image
            ? gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_on_image, own,
                                        NULL)
            : gimp_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, own, NULL);

  if (own->takes_image)
    gimp_procedure_set_image_types (procedure, "*");
  else
    gimp_procedure_add_enum_argument (procedure, "run-mode", "Run mode", "The run mode",
                                      GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE,
                                      G_PARAM_READWRITE);
  gimp_procedure_set_documentation (procedure, _ (own->blurb), _ (own->blurb), name);
  gimp_procedure_set_attribution (procedure, TESSERA_AUTHORS, TESSERA_AUTHORS, TESSERA_YEAR);
  if (own->label)
    add_to_menus (procedure, own);
  tessera_procedure_add_arguments (procedure, &own->schema);
  if (own->gives_layer)
    gimp_procedure_add_layer_return_value (procedure, "layer", "layer", _ ("The new layer"), FALSE,
                                           G_PARAM_READWRITE);
  if (own->filter)
    {
      /* With target=replace it may be a channel or a mask. */
      gimp_procedure_add_drawable_return_value (procedure, "layer", "layer",
                                                _ ("The result, unless the target is none"), TRUE,
                                                G_PARAM_READWRITE);
      gimp_procedure_add_string_return_value (procedure, "device", "device",
                                              _ ("The name of the device that did the work"), NULL,
                                              G_PARAM_READWRITE);
    }
  tessera_procedure_add_returns (procedure, &own->returns);
  return procedure;
}

/* With no folder given, GIMP looks in `locale` beside the executable. */
static gboolean
set_i18n (GimpPlugIn *plug_in, const gchar *name, gchar **domain, gchar **folder)
{
  *domain = g_strdup (GETTEXT_PACKAGE);
  return TRUE;
}

static void
tessera_plug_in_class_init (TesseraPlugInClass *klass)
{
  GimpPlugInClass *plug_in_class = GIMP_PLUG_IN_CLASS (klass);

  plug_in_class->query_procedures = query_procedures;
  plug_in_class->create_procedure = create_procedure;
  plug_in_class->set_i18n         = set_i18n;
}

static void
tessera_plug_in_init (TesseraPlugIn *self)
{
  tessera_tiles_prepare ();
}

int
main (int argc, char **argv)
{
  tessera_opencl_serve_if_asked (argv);
  return gimp_main (tessera_plug_in_get_type (), argc, argv);
}
