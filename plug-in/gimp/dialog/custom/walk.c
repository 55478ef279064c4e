/* Random Walk: thumbnails of its presets, and a button that draws a new seed. */
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/menu.h"

#define THUMBNAILS_IN_ROW 4
#define PRESET_KEY "tessera-preset"

static void
draw_seed (TesseraForm *form)
{
  TESSERA_NAMED_VALUE (gint, form->settings, "seed") = g_random_int_range (0, G_MAXINT);
  tessera_form_changed (form);
}

static void
choose_preset (GObject *button, GtkWidget *menu)
{
  tessera_menu_set (menu, g_object_get_data (button, PRESET_KEY));
}

static GtkWidget *
thumbnail_new (const TesseraPreset *preset, GtkWidget *menu)
{
  g_autofree gchar   *path    = g_strdup_printf ("/tessera/walk/%s.png", preset->name);
  g_autoptr (GObject) picture = (GObject *) gdk_pixbuf_new_from_resource (path, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, "tooltip-text",
                                    _ (preset->label), NULL);

  gtk_container_add (GTK_CONTAINER (button), gtk_image_new_from_pixbuf (GDK_PIXBUF (picture)));
  g_object_set_data (G_OBJECT (button), PRESET_KEY, (gpointer) preset->name);
  g_signal_connect (button, "clicked", G_CALLBACK (choose_preset), menu);
  return button;
}

static void
build (TesseraDialog *dialog)
{
  const TesseraPreset *presets = tessera_filter_find ("walk", NULL)->presets;
  GtkWidget           *row     = NULL;

  for (gint i = 0; presets[i].name; i++)
    {
      if (i % THUMBNAILS_IN_ROW == 0)
        {
          row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
          gtk_box_pack_start (GTK_BOX (dialog->over_form), row, FALSE, FALSE, 0);
        }
      gtk_box_pack_start (GTK_BOX (row), thumbnail_new (&presets[i], dialog->presets), TRUE, TRUE,
                          0);
    }
  tessera_form_add_button (dialog->form, "seed", _ ("_New Seed"), _ ("Try another walk"),
                           G_CALLBACK (draw_seed), dialog->form);
}

const TesseraCustom tessera_walk_custom = { .filter = "walk", .build = build };
