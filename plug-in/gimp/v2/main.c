/* The plug-in for GIMP 2.10. */
#include "compute/opencl-server.h"
#include "gimp/dialog/preferences.h"
#include "gimp/procedures.h"
#include "gimp/tiles.h"
#include "params/condition.h"

#define ADD_VALUE(values, kind, member, value) \
  g_array_append_vals (values, &(GimpParam){ .type = (kind), .data.member = (value) }, 1)

static gchar *
find_beside_plug_in (const gchar *name)
{
  g_autofree gchar *folder = g_path_get_dirname (gimp_get_progname ());

  return g_build_filename (folder, name, NULL);
}

static void
declare (GArray *definitions, GimpPDBArgType type, const gchar *name, const gchar *blurb)
{
  g_array_append_vals (definitions, &(GimpParamDef){ type, (gchar *) name, (gchar *) blurb }, 1);
}

static GArray *
declare_returns (const TesseraProcedure *own)
{
  static const GimpPDBArgType types[] = {
    [TESSERA_PARAM_INT] = GIMP_PDB_INT32,          [TESSERA_PARAM_DOUBLE] = GIMP_PDB_FLOAT,
    [TESSERA_PARAM_STRING] = GIMP_PDB_STRING,      [TESSERA_PARAM_STRINGS] = GIMP_PDB_STRINGARRAY,
    [TESSERA_PARAM_DOUBLES] = GIMP_PDB_FLOATARRAY, [TESSERA_PARAM_INTS] = GIMP_PDB_INT32ARRAY,
  };
  GArray *definitions = g_array_new (FALSE, FALSE, sizeof (GimpParamDef));

  if (own->gives_layer)
    declare (definitions, GIMP_PDB_LAYER, "layer", _ ("The new layer"));
  if (own->filter)
    {
      declare (definitions, GIMP_PDB_DRAWABLE, "layer",
               _ ("The result, unless the target is none"));
      declare (definitions, GIMP_PDB_STRING, "device",
               _ ("The name of the device that did the work"));
    }
  for (const TesseraParam *param = own->returns.params; param && param->name; param++)
    {
      g_autofree gchar *length = g_strconcat ("num-", param->name, NULL);

      /* An array has to follow its length. */
      if (tessera_param_is_array (param))
        declare (definitions, GIMP_PDB_INT32, g_intern_string (length),
                 "The length of the next value");
      declare (definitions, types[param->type], param->name, _ (param->blurb));
    }
  return definitions;
}

/* All settings are in one options string, which is the last argument. */
static void
install (const TesseraProcedure *own)
{
  g_autofree gchar *name = g_strconcat (TESSERA_PROCEDURE_PREFIX, own->name, NULL),
                   *menu = tessera_menu_path (own->group);
  g_autofree gchar *second
      = g_strconcat ("<Image>/Filters/", own->filter ? own->filter->menu : NULL, NULL);
  g_autoptr (GArray) arguments = g_array_new (FALSE, FALSE, sizeof (GimpParamDef)),
                     returns   = declare_returns (own);
  g_autoptr (GString) help     = g_string_new (own->takes_image   ? "Options and their defaults:"
                                               : own->schema.size ? "Arguments and their defaults:"
                                                                  : _ (own->blurb));

  declare (arguments, GIMP_PDB_INT32, "run-mode",
           "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1) }");
  if (own->takes_image)
    {
      declare (arguments, GIMP_PDB_IMAGE, "image", "The image");
      declare (arguments, GIMP_PDB_DRAWABLE, "drawable", "The drawable");
    }
  if (own->schema.size)
    declare (arguments, GIMP_PDB_STRING, own->takes_image ? "options" : "arguments",
             "Shell-quoted name=value words");
  for (const TesseraParam *param = own->schema.params; param->name; param++)
    g_string_append_printf (help, " %s=%s", param->name, param->initial);
  gimp_install_procedure (name, _ (own->blurb), help->str, TESSERA_AUTHORS, TESSERA_AUTHORS,
                          TESSERA_YEAR, own->label ? _ (own->label) : NULL,
                          own->takes_image ? "*" : NULL, GIMP_PLUGIN, (gint) arguments->len,
                          (gint) returns->len, (GimpParamDef *) arguments->data,
                          (GimpParamDef *) returns->data);
  /* GIMP translates only the submenus that it has been told of. */
  if (own->group)
    gimp_plugin_menu_branch_register (TESSERA_MENU, own->group);
  if (own->label)
    gimp_plugin_menu_register (name, menu);
  if (own->filter && own->filter->menu)
    gimp_plugin_menu_register (name, second);
}

static void
query (void)
{
  g_autofree gchar *help   = find_beside_plug_in ("help"),
                   *uri    = g_filename_to_uri (help, NULL, NULL),
                   *locale = find_beside_plug_in ("locale");

  gimp_plugin_help_register (TESSERA_HELP_DOMAIN, uri);
  /* GIMP keeps menu labels in English, and translates them when it starts. */
  gimp_plugin_domain_register (GETTEXT_PACKAGE, locale);
  for (const TesseraProcedure *own = tessera_procedures (); own->name; own++)
    install (own);
}

static void
add_array (GArray *values, TesseraParamType type, GArray *array)
{
  gpointer copy
      = type == TESSERA_PARAM_STRINGS
            ? g_strdupv ((GStrv) array->data)
            : g_memdup2 (array->data, (gsize) array->len * g_array_get_element_size (array));

  ADD_VALUE (values, GIMP_PDB_INT32, d_int32, (gint32) array->len);
  if (type == TESSERA_PARAM_STRINGS)
    ADD_VALUE (values, GIMP_PDB_STRINGARRAY, d_stringarray, copy);
  else if (type == TESSERA_PARAM_DOUBLES)
    ADD_VALUE (values, GIMP_PDB_FLOATARRAY, d_floatarray, copy);
  else
    ADD_VALUE (values, GIMP_PDB_INT32ARRAY, d_int32array, copy);
}

static void
add_returns (GArray *values, const TesseraProcedure *own, const TesseraCall *call)
{
  const TesseraReturns *returns = call->results.returns;

  if (own->gives_layer)
    ADD_VALUE (values, GIMP_PDB_LAYER, d_layer, call->layer);
  if (own->filter)
    {
      ADD_VALUE (values, GIMP_PDB_DRAWABLE, d_drawable, call->layer);
      ADD_VALUE (values, GIMP_PDB_STRING, d_string, call->device);
    }
  for (const TesseraParam *value = own->returns.params; returns && value && value->name; value++)
    if (tessera_param_is_array (value))
      add_array (values, value->type, TESSERA_VALUE (GArray *, returns, value));
    else if (value->type == TESSERA_PARAM_INT)
      ADD_VALUE (values, GIMP_PDB_INT32, d_int32, TESSERA_VALUE (gint, returns, value));
    else if (value->type == TESSERA_PARAM_DOUBLE)
      ADD_VALUE (values, GIMP_PDB_FLOAT, d_float, TESSERA_VALUE (gdouble, returns, value));
    else
      ADD_VALUE (values, GIMP_PDB_STRING, d_string, tessera_returns_show (returns, value));
}

/* dialog-window.c keeps them. */
static void
recall_last_values (const TesseraProcedure *own, const TesseraCall *call)
{
  g_autofree gchar *options = own->takes_image ? g_malloc0 (gimp_get_data_size (call->name) + 1)
                                               : tessera_preferences_get (own->name);

  if (own->takes_image)
    gimp_get_data (call->name, options);
  tessera_settings_parse (call->settings, options ? options : "", NULL);
}

/* The values must outlive this call, after which the process ends. */
static void
run (const gchar *name, gint n, const GimpParam *arguments, gint *n_values, GimpParam **returned)
{
  const TesseraProcedure     *own      = tessera_procedure_find (name);
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&own->schema);
  g_autofree gchar           *locale   = find_beside_plug_in ("locale");
  g_autoptr (GError)          error    = NULL;
  GArray                     *values   = g_array_new (FALSE, FALSE, sizeof (GimpParam));
  gint                        last     = own->takes_image ? 3 : 1;
  const gchar *options = n > last && own->schema.size ? arguments[last].data.d_string : NULL;
  TesseraCall  call    = { name,
                           arguments[0].data.d_int32,
                           own->filter,
                       own->takes_image ? arguments[1].data.d_image : TESSERA_NONE,
                       own->takes_image ? arguments[2].data.d_drawable : TESSERA_NONE,
                           settings };

  tessera_tiles_prepare ();
  bindtextdomain (GETTEXT_PACKAGE, locale);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  /* What goes wrong in GIMP's own procedures is ours to report. */
  gimp_plugin_set_pdb_error_handler (GIMP_PDB_ERROR_HANDLER_PLUGIN);
  if (call.mode != GIMP_RUN_NONINTERACTIVE)
    recall_last_values (own, &call);
  if (! options || tessera_settings_parse_call (settings, options, &error))
    own->run (&call, &error);

  ADD_VALUE (values, GIMP_PDB_STATUS, d_status,
             error ? tessera_status_of (error) : GIMP_PDB_SUCCESS);
  if (error)
    ADD_VALUE (values, GIMP_PDB_STRING, d_string, g_strdup (error->message));
  else
    add_returns (values, own, &call);
  tessera_results_clear (&call.results);
  *n_values = (gint) values->len;
  *returned = (GimpParam *) g_array_free (values, FALSE);
}

const GimpPlugInInfo PLUG_IN_INFO = { .query_proc = query, .run_proc = run };

int
main (int argc, char **argv)
{
  tessera_opencl_serve_if_asked (argv);
  return gimp_main (&PLUG_IN_INFO, argc, argv);
}
