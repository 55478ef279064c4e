/* Choosing a region, and placing it and its grid on the preview. */
#include <math.h>

#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/widgets.h"

/* A new region leaves this part of the picture on each side, so that its handles can be seen. */
#define MARGIN 0.1
/* Without a picture, it has this side. */
#define USUAL_SIDE 1000
#define NUMBER_CHARACTERS 5

typedef struct
{
  TesseraForm   *form;
  TesseraDialog *dialog;
  GtkWidget     *menu, *place, *numbers[4];
  gboolean       is_showing, is_typing;
} Editor;

static const TesseraChoice kinds[] = {
  { "", N_ ("Automatic") },
  { "rect", N_ ("Rectangle") },
  { "ellipse", N_ ("Ellipse") },
  { "dish", N_ ("Round dish") },
  { NULL },
};

static void
set_shape (const TesseraShape *shape, gpointer data)
{
  g_autofree gchar *text = tessera_shape_to_text (shape);

  tessera_form_set (((const Editor *) data)->form, "region", text);
}

static const gchar *
get_region (const Editor *self)
{
  return TESSERA_NAMED_VALUE (gchar *, self->form->settings, "region");
}

/* A region that is there keeps its bounds, even if it is a dish that was found. */
static TesseraShape
propose_bounds (const Editor *self)
{
  const TesseraCanvas *canvas = self->dialog ? &self->dialog->preview.canvas : NULL;
  TesseraRect          area = canvas ? canvas->area : (TesseraRect){ 0, 0, USUAL_SIDE, USUAL_SIDE };
  TesseraShape         shape;

  if (tessera_shape_parse (&shape, get_region (self)))
    return shape;
  if (canvas && canvas->region.shape.kind && *get_region (self))
    return canvas->region.shape;
  return (TesseraShape){ TESSERA_SHAPE_NONE, area.x + floor (MARGIN * area.width),
                         area.y + floor (MARGIN * area.height),
                         ceil ((1 - 2 * MARGIN) * area.width),
                         ceil ((1 - 2 * MARGIN) * area.height) };
}

static void
on_chosen (Editor *self)
{
  const gchar *kind  = tessera_menu_get (self->menu);
  TesseraShape shape = propose_bounds (self);

  shape.kind = g_str_equal (kind, "rect") ? TESSERA_SHAPE_RECT : TESSERA_SHAPE_ELLIPSE;
  if (self->is_showing)
    return;
  if (g_str_equal (kind, tessera_shape_get_name (&shape)))
    set_shape (&shape, self);
  else
    tessera_form_set (self->form, "region", kind);
}

/* Numbers that are no region are stored too, so that the preview says what is wrong with them. */
static void
on_typed (Editor *self)
{
  g_autoptr (GString) text = g_string_new (tessera_menu_get (self->menu));

  if (self->is_showing)
    return;
  for (gint i = 0; i < 4; i++)
    {
      g_autofree gchar *number = tessera_entry_get_plain_text (self->numbers[i]);

      g_string_append_printf (text, "%c%s", i ? ',' : ':', number);
    }
  self->is_typing = TRUE;
  tessera_form_set (self->form, "region", text->str);
  self->is_typing = FALSE;
}

static void
show (gpointer data)
{
  Editor        *self  = data;
  g_auto (GStrv) words = g_strsplit_set (get_region (self), ":,", 5);
  guint          n     = g_strv_length (words);

  if (self->is_typing)
    return;
  self->is_showing = TRUE;
  tessera_menu_set (self->menu, n ? words[0] : "");
  for (guint i = 0; i < 4; i++)
    gtk_entry_set_text (GTK_ENTRY (self->numbers[i]), i + 1 < n ? words[i + 1] : "");
  gtk_widget_set_visible (self->place, n > 1);
  self->is_showing = FALSE;
}

static void
show_frame (gpointer data)
{
  TesseraDialog      *dialog = data;
  TesseraRegionFrame *frame  = &dialog->preview.canvas.region;

  if (frame->is_held)
    return;
  frame->shape = dialog->job->results.region;
  frame->grid  = dialog->job->plan.regions.grid;
  gtk_widget_queue_draw (dialog->preview.canvas.widget);
}

static void
build_place (Editor *self)
{
  static const gchar *const labels[] = { N_ ("Left"), N_ ("Top"), N_ ("Width"), N_ ("Height") };

  self->place = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  for (gint i = 0; i < 4; i++)
    {
      self->numbers[i]
          = tessera_short_entry_new ("", NUMBER_CHARACTERS, G_CALLBACK (on_typed), self);
      gtk_box_pack_start (GTK_BOX (self->place),
                          tessera_box_new (GTK_ORIENTATION_VERTICAL, 0,
                                           tessera_short_label_new (_ (labels[i])), FALSE,
                                           self->numbers[i], FALSE, NULL),
                          TRUE, TRUE, 0);
    }
  gtk_widget_set_tooltip_text (
      self->place,
      _ ("The region's bounds in pixels. In a preview, drag its handles; the middle one moves it."));
  tessera_widget_set_shown (self->place, FALSE);
}

void
tessera_regions_build (TesseraForm *form, TesseraDialog *dialog)
{
  Editor *self = g_new (Editor, 1);

  *self = (Editor){ form, dialog, tessera_menu_new_of_choices (kinds) };
  build_place (self);
  gtk_widget_set_tooltip_text (
      self->menu,
      _ ("The part to examine. Automatic is all of the picture, unless an automatic threshold finds a dish or a frame in it."));
  g_signal_connect_swapped (self->menu, "changed", G_CALLBACK (on_chosen), self);
  tessera_form_replace_field (form, "region", self->menu, self->menu);
  tessera_form_add_row (form, "region", self->place);
  tessera_form_watch_and_own (form, show, self, g_free);
  if (! dialog)
    return;
  dialog->preview.canvas.region.dragged = set_shape;
  dialog->preview.canvas.region.data    = self;
  tessera_dialog_watch (dialog, show_frame, dialog, NULL);
}
