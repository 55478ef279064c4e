/* Placing a region and its grid on the preview. */
#include <math.h>

#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/widgets.h"

/* A new region leaves this part of the picture on each side, so that its handles can be seen. */
#define MARGIN 0.1

static void
set_region (TesseraDialog *dialog, const gchar *text)
{
  tessera_settings_set (dialog->form->settings, "region", text, NULL);
  tessera_form_changed (dialog->form);
}

static void
on_dragged (const TesseraShape *shape, gpointer dialog)
{
  g_autofree gchar *text = tessera_shape_to_text (shape);

  set_region (dialog, text);
}

/* A region that is there keeps its bounds. */
static void
start (TesseraDialog *dialog, TesseraShapeKind kind)
{
  const TesseraRect *area = &dialog->canvas->area;
  TesseraShape       shape
      = { kind, area->x + floor (MARGIN * area->width), area->y + floor (MARGIN * area->height),
          ceil ((1 - 2 * MARGIN) * area->width), ceil ((1 - 2 * MARGIN) * area->height) };

  if (dialog->canvas->region.shape.kind && ! tessera_form_is (dialog->form, "region", ""))
    shape = dialog->canvas->region.shape;
  shape.kind = kind;
  on_dragged (&shape, dialog);
}

static void
start_rectangle (TesseraDialog *dialog)
{
  start (dialog, TESSERA_SHAPE_RECT);
}

static void
start_ellipse (TesseraDialog *dialog)
{
  start (dialog, TESSERA_SHAPE_ELLIPSE);
}

static void
find_dish (TesseraDialog *dialog)
{
  set_region (dialog, "dish");
}

static void
add_button (GtkWidget     *row,
            const gchar   *label,
            const gchar   *tooltip,
            GCallback      clicked,
            TesseraDialog *dialog)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_widget_set_tooltip_text (button, tooltip);
  g_signal_connect_swapped (button, "clicked", clicked, dialog);
  gtk_box_pack_start (GTK_BOX (row), button, TRUE, TRUE, 0);
}

void
tessera_regions_build (TesseraDialog *dialog)
{
  GtkWidget   *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  const gchar *drag
      = _ ("Examine only this shape. Drag its handles in the preview; the middle one moves it.");

  add_button (row, _ ("Rectangle"), drag, G_CALLBACK (start_rectangle), dialog);
  add_button (row, _ ("Ellipse"), drag, G_CALLBACK (start_ellipse), dialog);
  add_button (row, _ ("Round dish"),
              _ ("Find a round dish in each picture, and stay inside its rim"),
              G_CALLBACK (find_dish), dialog);
  tessera_form_add_row (dialog->form, "region", row);
  dialog->canvas->region.dragged = on_dragged;
  dialog->canvas->region.data    = dialog;
}

void
tessera_regions_computed (TesseraDialog *dialog, const TesseraJob *job)
{
  TesseraRegionFrame *frame = &dialog->canvas->region;

  if (frame->is_held)
    return;
  frame->shape = job->results.region;
  frame->grid  = job->plan.regions.grid;
  gtk_widget_queue_draw (dialog->canvas->widget);
}
