/* The dialogs are written for GTK 3 and GIMP 3.  This is all that they need to
 * differ for 2.10, whose side of it is in v2/dialog-toolkit.c.
 */
#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include "params/settings.h"

/* GIMP's distances, in pixels. */
#define TESSERA_NEAR 6
#define TESSERA_APART 12

#define TESSERA_SWATCH_WIDTH 48
#define TESSERA_SWATCH_HEIGHT 16

typedef struct
{
  void (*draw) (cairo_t *cr, gpointer data);
  gpointer data;
} TesseraPainter;

void tessera_toolkit_start (void);

/* The painter must last as long as the widget. */
void tessera_widget_set_painter (GtkWidget *widget, TesseraPainter *painter);
/* The widget has a window of its own. */
void tessera_widget_set_cursor (GtkWidget *widget, GdkCursorType type);
void tessera_label_align (GtkWidget *label, gfloat x);
/* Lets a label wrap, so that it asks for no more than `width` pixels. */
void tessera_label_wrap (GtkWidget *label, gint width);

/* The width of a label with that text, in pixels. */
gint tessera_measure_text (const gchar *text);
/* The room for windows on the monitor that the user works on. */
GdkRectangle tessera_get_work_area (void);

/* One whose bar, when it has one, stays in sight. */
GtkWidget *tessera_scrolled_window_new (void);
/* One that keeps its own height in a taller row. */
GtkWidget *tessera_progress_bar_new (void);

/* It emits "color-changed". */
GtkWidget   *tessera_color_button_new (const gchar *title);
TesseraColor tessera_color_button_get (GtkWidget *button);
void         tessera_color_button_set (GtkWidget *button, const TesseraColor *color);

TesseraColor tessera_get_foreground (void);
GStrv        tessera_list_palettes (void);
GStrv        tessera_list_gradients (void);
