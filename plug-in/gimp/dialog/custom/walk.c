/* Random Walk: thumbnails of its presets, the one to start with, and a button for a new seed. */
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/widgets.h"
#include "job/provenance.h"

#define THUMBNAILS_IN_ROW 4
#define PRESET_KEY "tessera-preset"
/* A picture, unlike a canvas or a shape, has so many levels in a thumbnail of this side. */
#define FEWEST_LEVELS 48
#define JUDGED_SIDE 32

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
  GtkWidget *button  = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, "tooltip-text",
                                     _ (preset->label), NULL);
  GtkWidget *caption = tessera_short_label_new (_ (preset->label));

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

static gboolean
shows_picture (TesseraHandle drawable)
{
  g_autoptr (GBytes) thumbnail = tessera_drawable_get_thumbnail (drawable, JUDGED_SIDE);
  gsize              n;
  const guint8      *samples = g_bytes_get_data (thumbnail, &n);
  gsize channels = gimp_drawable_has_alpha (drawable) + (gimp_drawable_is_gray (drawable) ? 1 : 3);
  gboolean is_seen[256] = { 0 };
  gint     levels       = 0;

  for (gsize i = 0; i < n; i += channels)
    {
      levels += ! is_seen[samples[i]];
      is_seen[samples[i]] = TRUE;
    }
  return levels >= FEWEST_LEVELS;
}

/* The default walk ignores the picture, which is not what someone expects who has opened one. */
static void
choose_first_preset (const TesseraDialog *dialog)
{
  g_autoptr (TesseraSettings) defaults = tessera_settings_new (dialog->form->schema);

  if (tessera_settings_measure_alike (dialog->form->settings, defaults)
      && shows_picture (dialog->drawable))
    tessera_menu_set (dialog->presets, "portrait");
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
  choose_first_preset (dialog);
}

const TesseraCustom tessera_walk_custom = { .filter = "walk", .build = build };
