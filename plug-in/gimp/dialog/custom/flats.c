/* Flats: a list of the image's layers, from which to choose the one with the dabs. */
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/menu.h"
#include "gimp/layers.h"

#define FORM_KEY "tessera-form"

static void
on_chosen (GtkWidget *menu, TesseraForm *form)
{
  tessera_form_set (form, "hints-layer", tessera_menu_get (menu));
}

static void
show (gpointer menu)
{
  const TesseraForm *form = g_object_get_data (menu, FORM_KEY);

  tessera_menu_set (menu, TESSERA_NAMED_VALUE (gchar *, form->settings, "hints-layer"));
}

static void
build_editors (TesseraForm *form, TesseraDialog *dialog)
{
  g_autoptr (GArray) layers = NULL;
  GtkWidget         *menu;

  if (! dialog)
    return;
  layers = tessera_image_list_leaves (dialog->image);
  menu   = tessera_menu_make_narrow (tessera_menu_new_of_choices (
        (TesseraChoice[]){ { "", N_ ("Choose a layer...") }, { NULL } }));
  for (guint i = 0; i < layers->len; i++)
    {
      TesseraHandle     layer = g_array_index (layers, TesseraHandle, i);
      g_autofree gchar *name  = gimp_item_get_name (layer);

      if (layer != dialog->drawable)
        tessera_menu_add (menu, name, name);
    }
  gtk_widget_set_tooltip_text (menu, _ (tessera_schema_find (form->schema, "hints-layer")->blurb));
  g_object_set_data (G_OBJECT (menu), FORM_KEY, form);
  show (menu);
  g_signal_connect (menu, "changed", G_CALLBACK (on_chosen), form);
  tessera_form_replace_field (form, "hints-layer", menu, menu);
  tessera_form_watch (form, show, menu);
}

const TesseraCustom tessera_flats_custom = { .filter = "flats", .build_editors = build_editors };
