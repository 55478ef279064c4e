/* Random Walk: thumbnails of its presets, the one to start with, and a button for a new seed. */
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/menu.h"
#include "job/provenance.h"

/* A picture, unlike a canvas or a shape, has so many levels in a thumbnail of this side. */
#define FEWEST_LEVELS 48
#define JUDGED_SIDE 32

static void
draw_seed (TesseraForm *form)
{
  TESSERA_NAMED_VALUE (gint, form->settings, "seed") = g_random_int_range (0, G_MAXINT);
  tessera_form_changed (form);
}

static gboolean
shows_picture (TesseraHandle drawable)
{
  gint               size[3];
  g_autoptr (GBytes) thumbnail = tessera_drawable_get_thumbnail (drawable, JUDGED_SIDE, size);
  gsize              n;
  const guint8      *samples      = g_bytes_get_data (thumbnail, &n);
  gboolean           is_seen[256] = { 0 };
  gint               levels       = 0;

  for (gsize i = 0; i < n; i += size[2])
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
  tessera_thumbnails_build (dialog);
  tessera_form_add_button (dialog->form, "seed", _ ("_New Seed"), _ ("Try another walk"),
                           G_CALLBACK (draw_seed), dialog->form);
  choose_first_preset (dialog);
}

const TesseraCustom tessera_walk_custom = { .filter = "walk", .build = build };
