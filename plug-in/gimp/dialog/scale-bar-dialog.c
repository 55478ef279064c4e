/* The dialog of Add Scale Bar, whose preview is the bar over a small copy of the image. */
#include "gimp/dialog/filter-dialog.h"
#include "gimp/dialog/panes.h"
#include "gimp/dialog/widgets.h"
#include "gimp/dialog/window.h"
#include "gimp/scale-bar.h"
#include "params/wording.h"

/* GIMP gives no larger thumbnail. */
#define THUMBNAIL_SIDE 1024

typedef struct
{
  const TesseraCall *call;
  GtkWidget         *window, *preview, *note;
  GdkPixbuf         *picture;
  gint               width, height; /* of the image */
  TesseraBar         bar;
  gboolean           has_bar;
} Dialog;

static void
fill (cairo_t *cr, const TesseraRect *rect, const TesseraColor *color)
{
  cairo_set_source_rgb (cr, color->rgba[0], color->rgba[1], color->rgba[2]);
  cairo_rectangle (cr, rect->x, rect->y, rect->width, rect->height);
  cairo_fill (cr);
}

static void
draw (cairo_t *cr, gpointer data)
{
  const Dialog *self = data;
  GtkAllocation size;
  gdouble       zoom;

  gtk_widget_get_allocation (self->preview, &size);
  zoom = MIN ((gdouble) size.width / self->width, (gdouble) size.height / self->height);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.25);
  cairo_paint (cr);
  cairo_translate (cr, (size.width - zoom * self->width) / 2,
                   (size.height - zoom * self->height) / 2);
  cairo_scale (cr, zoom, zoom);
  cairo_save (cr);
  cairo_scale (cr, (gdouble) self->width / gdk_pixbuf_get_width (self->picture),
               (gdouble) self->height / gdk_pixbuf_get_height (self->picture));
  gdk_cairo_set_source_pixbuf (cr, self->picture, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
  if (! self->has_bar)
    return;
  if (self->bar.has_box)
    fill (cr, &self->bar.box, &self->bar.box_color);
  fill (cr, &self->bar.bar, &self->bar.color);
  tessera_bar_draw_text (&self->bar, cr);
}

static void
update (gpointer data)
{
  Dialog            *self  = data;
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *scale = NULL, *text = NULL;

  self->has_bar = tessera_bar_lay_out (&self->bar, self->call->settings, self->call->image, &error);
  scale         = error ? NULL : tessera_scale_explain (&self->bar.scale);
  text          = error ? tessera_schema_reword (tessera_settings_get_schema (self->call->settings),
                                                 error->message)
                        : g_strdup_printf (_ ("The bar of %s is %d pixels long. %s"), self->bar.text,
                                           self->bar.bar.width, scale);
  gtk_label_set_text (GTK_LABEL (self->note), text);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self->window), GTK_RESPONSE_OK, self->has_bar);
  gtk_widget_queue_draw (self->preview);
}

gboolean
tessera_bar_dialog_run (const TesseraCall *call)
{
  g_autoptr (TesseraForm) form = NULL;
  Dialog                  self
      = { call, .width = gimp_image_get_width (call->image), gimp_image_get_height (call->image) };
  TesseraPainter painter = { draw, &self };
  TesseraPanes   panes;
  gboolean       accepted;

  tessera_dialogs_start ();
  form = tessera_form_new (tessera_settings_get_schema (call->settings), call->settings);
  self.picture
      = gimp_image_get_thumbnail (call->image, MIN (self.width, THUMBNAIL_SIDE),
                                  MIN (self.height, THUMBNAIL_SIDE), GIMP_PIXBUF_SMALL_CHECKS);
  self.preview = gtk_drawing_area_new ();
  self.note    = tessera_bold_note_new (TESSERA_SIDE_TEXT_WIDTH);
  tessera_widget_set_painter (self.preview, &painter);
  panes = (TesseraPanes){ "scale-bar", self.preview,
                          tessera_box_new (GTK_ORIENTATION_VERTICAL, 0, self.note, FALSE, NULL),
                          form->widget };
  gtk_container_set_border_width (GTK_CONTAINER (panes.head), TESSERA_NEAR);
  tessera_panes_init (&panes);
  tessera_scale_offers_build (form, call->image, TESSERA_NONE);
  self.window = tessera_window_new (call, form, _ ("Add Scale Bar"));
  tessera_panes_attach (&panes, self.window);
  tessera_form_watch (form, update, &self);
  accepted = tessera_window_run (self.window, form, panes.widget);
  tessera_form_close (form, self.window);
  g_object_unref (self.picture);
  return accepted;
}
