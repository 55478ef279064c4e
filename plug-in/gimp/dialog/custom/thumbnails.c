/* A small picture of each of a filter's presets, which a click chooses. */
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/widgets.h"

#define THUMBNAILS_IN_ROW 4
#define PRESET_KEY "tessera-preset"

static void
choose_preset (GObject *button, GtkWidget *menu)
{
  tessera_menu_set (menu, g_object_get_data (button, PRESET_KEY));
}

static GtkWidget *
thumbnail_new (const TesseraFilter *filter, const TesseraPreset *preset, GtkWidget *menu)
{
  g_autofree gchar   *path    = g_strdup_printf ("/tessera/%s/%s.png", filter->name, preset->name);
  g_autoptr (GObject) picture = (GObject *) gdk_pixbuf_new_from_resource (path, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, "tooltip-text",
                                    _ (preset->label), NULL);
  /* What follows a comma explains the name, and has room only in the tooltip. */
  g_auto (GStrv) parts   = g_strsplit (_ (preset->label), ",", 2);
  GtkWidget     *caption = tessera_short_label_new (parts[0]);

  gimp_label_set_attributes (GTK_LABEL (caption), PANGO_ATTR_SCALE, PANGO_SCALE_SMALL, -1);
  tessera_label_align (caption, 0.5f);
  gtk_container_add (GTK_CONTAINER (button),
                     tessera_box_new (GTK_ORIENTATION_VERTICAL, 0,
                                      gtk_image_new_from_pixbuf (GDK_PIXBUF (picture)), FALSE,
                                      caption, FALSE, NULL));
  g_object_set_data (G_OBJECT (button), PRESET_KEY, (gpointer) preset->name);
  g_signal_connect (button, "clicked", G_CALLBACK (choose_preset), menu);
  return button;
}

void
tessera_thumbnails_build (TesseraDialog *dialog)
{
  const TesseraFilter *filter = dialog->preview.filter;
  GtkWidget           *row    = NULL;

  for (gint i = 0; filter->presets[i].name; i++)
    {
      if (i % THUMBNAILS_IN_ROW == 0)
        {
          row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
          gtk_box_pack_start (GTK_BOX (dialog->over_form), row, FALSE, FALSE, 0);
        }
      gtk_box_pack_start (GTK_BOX (row),
                          thumbnail_new (filter, &filter->presets[i], dialog->presets), TRUE, TRUE,
                          0);
    }
}
