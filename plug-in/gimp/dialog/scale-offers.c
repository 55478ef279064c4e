/* The scale in a filter's dialog.  It never passes from one image to the next, so those that the
 * user is likely to want are offered as buttons.
 */
#include "gimp/dialog/filter-dialog.h"

#include <math.h>

#include "gimp/dialog/preferences.h"
#include "gimp/image-scale.h"
#include "gimp/stored-scale.h"

#define MICROMETERS_A_CM 1e4
/* A pixel size has one side.  A map's two often differ by less than this share. */
#define NEARLY_SQUARE 1e-3
/* The pixel size that was last typed. */
#define PREFERENCE_TYPED "typed-pixel-size"

static void
on_clicked (GtkWidget *button, TesseraForm *form)
{
  tessera_settings_set (form->settings, TESSERA_PIXEL_SIZE,
                        g_object_get_data (G_OBJECT (button), TESSERA_PIXEL_SIZE), NULL);
  tessera_form_changed (form);
}

/* Takes ownership of the label. */
static void
offer (TesseraForm *form,
       GtkWidget   *row,
       gchar       *label,
       const gchar *tooltip,
       const gchar *pixel_size)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, NULL);

  g_object_set_data_full (G_OBJECT (button), TESSERA_PIXEL_SIZE, g_strdup (pixel_size), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_clicked), form);
  gtk_box_pack_start (GTK_BOX (row), button, FALSE, FALSE, 0);
  g_free (label);
}

static gchar *
to_pixel_size (const TesseraScale *scale)
{
  gchar side[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strconcat (
      g_ascii_formatd (side, sizeof side, "%.10g", MICROMETERS_A_CM / sqrt (scale->x * scale->y)),
      "um", NULL);
}

/* The one that holds for the image, which may be any page of its file; or else the file's first. */
static TesseraScale
get_calibration (TesseraHandle image, TesseraScale own)
{
  return own.origin == TESSERA_SCALE_FILE ? own : tessera_image_get_file_scale (image);
}

void
tessera_scale_offers_build (TesseraForm *form, TesseraHandle image, TesseraHandle drawable)
{
  g_autofree gchar *typed = tessera_preferences_get (PREFERENCE_TYPED);
  TesseraScale      own, resolution, of_file;
  GtkWidget        *row;

  if (! tessera_schema_find (form->schema, TESSERA_PIXEL_SIZE))
    return;
  own = tessera_image_get_scale (image, drawable);
  if (own.origin == TESSERA_SCALE_IMAGE)
    return;
  resolution = tessera_image_get_stated_resolution (image, NULL);
  of_file    = get_calibration (image, own);
  row        = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  if (of_file.origin != TESSERA_SCALE_NONE && fabs (of_file.x / of_file.y - 1) < NEARLY_SQUARE)
    {
      g_autofree gchar *side       = tessera_scale_show (&of_file),
                       *pixel_size = to_pixel_size (&of_file);

      offer (
          form, row, g_strdup_printf (_ ("As in the file: %s"), side),
          _ ("Use the file's calibration, and store it with the image. It is right if you have only cropped the image, and wrong if you have scaled it."),
          pixel_size);
    }
  else if (own.origin == TESSERA_SCALE_NONE && resolution.origin != TESSERA_SCALE_NONE)
    offer (form, row,
           g_strdup_printf (_ ("Scanned at %.4g ppi"), resolution.x * TESSERA_CM_PER_INCH),
           _ ("Take the scale from the image's resolution, which is right only for a flatbed scan"),
           TESSERA_BY_RESOLUTION);
  if (own.origin == TESSERA_SCALE_NONE && typed)
    offer (form, row, g_strdup_printf (_ ("As before: %s"), typed),
           _ ("Use the pixel size that you last typed for another image"), typed);
  tessera_form_add_row (form, TESSERA_PIXEL_SIZE, row);
}

void
tessera_scale_offers_accept (const TesseraSettings *settings, TesseraHandle image)
{
  TesseraScale scale;

  if (! tessera_settings_find (settings, TESSERA_PIXEL_SIZE))
    return;
  scale = tessera_settings_get_scale (settings);
  if (scale.origin == TESSERA_SCALE_ARGUMENT)
    {
      const gchar      *typed   = TESSERA_NAMED_VALUE (gchar *, settings, TESSERA_PIXEL_SIZE);
      g_autofree gchar *derived = to_pixel_size (&scale);
      TesseraScale of_file = get_calibration (image, tessera_image_get_scale (image, TESSERA_NONE));
      g_autofree gchar *offered = to_pixel_size (&of_file);

      /* A microscope's calibration must not be offered for the next picture as something typed. */
      if (! g_str_equal (typed, offered))
        tessera_preferences_set (PREFERENCE_TYPED, *typed ? typed : derived, NULL);
    }
  else if (scale.origin == TESSERA_SCALE_RESOLUTION)
    scale = tessera_image_get_stated_resolution (image, NULL);
  if (scale.origin == TESSERA_SCALE_NONE)
    return;
  gimp_image_undo_group_start (image);
  tessera_image_store_scale (image, &scale);
  gimp_image_undo_group_end (image);
}
