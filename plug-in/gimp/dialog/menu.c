#include "gimp/dialog/menu.h"

#include "files/presets.h"
#include "gimp/dialog/preferences.h"
#include "gimp/dialog/widgets.h"

/* A long entry must not take the preview's room. */
#define NARROWEST 160

static const TesseraChoice devices[] = {
  { "auto", N_ ("Automatic") },
  { "gpu", N_ ("Any OpenCL GPU") },
  { "opencl", N_ ("Any OpenCL device") },
  { "builtin", N_ ("Built-in path") },
  { NULL },
};

static const TesseraChoice nothing[] = { { "", N_ ("(none)") }, { NULL } };

static GPtrArray *
values_of (GtkWidget *menu)
{
  return g_object_get_data (G_OBJECT (menu), "tessera-values");
}

static guint
find_or_add (GtkWidget *menu, const gchar *value, const gchar *label)
{
  GPtrArray *values = values_of (menu);
  guint      index;

  if (g_ptr_array_find_with_equal_func (values, value, g_str_equal, &index))
    return index;
  g_ptr_array_add (values, g_strdup (value));
  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (menu), label);
  return values->len - 1;
}

static GtkWidget *
fill_menu (GtkWidget *menu, const TesseraChoice *choices)
{
  tessera_widget_ignore_wheel (menu);
  g_object_set_data_full (G_OBJECT (menu), "tessera-values",
                          g_ptr_array_new_with_free_func (g_free),
                          (GDestroyNotify) g_ptr_array_unref);
  for (; choices->name; choices++)
    find_or_add (menu, choices->name, _ (choices->label));
  return menu;
}

GtkWidget *
tessera_menu_new_of_choices (const TesseraChoice *choices)
{
  return fill_menu (gtk_combo_box_text_new (), choices);
}

GtkWidget *
tessera_menu_make_narrow (GtkWidget *menu)
{
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (menu));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_set_size_request (menu, NARROWEST, -1);
  return menu;
}

/* Takes ownership of `names`. */
static GtkWidget *
menu_of_names (const TesseraChoice *first, GStrv names)
{
  GtkWidget *menu = tessera_menu_make_narrow (tessera_menu_new_of_choices (first));

  for (gint i = 0; names[i]; i++)
    find_or_add (menu, names[i], names[i]);
  g_strfreev (names);
  return menu;
}

/* Listing the devices would start every driver, so only one goes by name. */
static GStrv
list_saved_device (void)
{
  GStrv names = g_new0 (gchar *, 2);

  names[0] = tessera_preferences_get (TESSERA_PREFERENCE_DEVICE);
  return names;
}

GtkWidget *
tessera_menu_new (const TesseraParam *param)
{
  if (param->type == TESSERA_PARAM_CHOICE)
    return tessera_menu_make_narrow (tessera_menu_new_of_choices (param->choices));
  if (param->choices)
    return fill_menu (gtk_combo_box_text_new_with_entry (), param->choices);
  if (param->type == TESSERA_PARAM_DEVICE)
    return menu_of_names (devices, list_saved_device ());
  if (param->type == TESSERA_PARAM_PALETTE)
    return menu_of_names (nothing, tessera_list_palettes ());
  if (param->type == TESSERA_PARAM_GRADIENT)
    return menu_of_names (nothing, tessera_list_gradients ());
  return NULL;
}

GtkWidget *
tessera_menu_new_of_presets (const TesseraFilter *filter)
{
  GStrv              own = tessera_presets_list (filter);
  g_autoptr (GArray) shipped
      = g_array_append_vals (g_array_new (TRUE, TRUE, sizeof (TesseraChoice)), nothing, 1);

  for (const TesseraPreset *preset = filter->presets; preset && preset->name; preset++)
    if (! g_strv_contains ((const gchar *const *) own, preset->name))
      g_array_append_vals (shipped, (&(TesseraChoice){ preset->name, preset->label }), 1);
  return menu_of_names ((const TesseraChoice *) shipped->data, own);
}

static GtkEntry *
entry_of (GtkWidget *menu)
{
  return gtk_combo_box_get_has_entry (GTK_COMBO_BOX (menu))
             ? GTK_ENTRY (gtk_bin_get_child (GTK_BIN (menu)))
             : NULL;
}

const gchar *
tessera_menu_get (GtkWidget *menu)
{
  gint active = gtk_combo_box_get_active (GTK_COMBO_BOX (menu));

  if (active >= 0)
    return values_of (menu)->pdata[active];
  return entry_of (menu) ? gtk_entry_get_text (entry_of (menu)) : "";
}

void
tessera_menu_set (GtkWidget *menu, const gchar *value)
{
  if (entry_of (menu) && g_str_equal (value, tessera_menu_get (menu)))
    return;
  gtk_combo_box_set_active (GTK_COMBO_BOX (menu), (gint) find_or_add (menu, value, value));
}

void
tessera_menu_add (GtkWidget *menu, const gchar *value, const gchar *label)
{
  find_or_add (menu, value, label);
}

void
tessera_menu_empty (GtkWidget *menu)
{
  gtk_list_store_clear (GTK_LIST_STORE (gtk_combo_box_get_model (GTK_COMBO_BOX (menu))));
  g_ptr_array_set_size (values_of (menu), 0);
}
