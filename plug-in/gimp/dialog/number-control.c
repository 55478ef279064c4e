#include "gimp/dialog/number-control.h"

#include <math.h>

#include "gimp/dialog/widgets.h"

#define SLIDER_WIDTH 80
#define NUMBER_CHARACTERS 6
/* A slider that goes this far is logarithmic. */
#define LONG_SLIDER 1e4

/* The least number of such a field is shown as "auto". */
static gboolean
may_be_auto (const TesseraParam *param)
{
  return param->open_end == TESSERA_AUTO || param->zero_is_auto;
}

static gboolean
is_auto (const TesseraParam *param, gdouble number)
{
  return may_be_auto (param) && number < param->min + param->zero_is_auto;
}

/* What is stored is what the field reads, whatever the slider's resolution. */
static void
store (TesseraControl *self, gdouble number)
{
  gdouble           unit = pow (10, self->param->decimals);
  g_autofree gchar *text = tessera_number_to_text (round (number * unit) / unit);

  tessera_control_store (
      self, is_auto (self->param, number) && self->param->open_end ? TESSERA_AUTO_NAME : text);
}

/* A step up from "auto" starts at the number that was chosen. */
static void
on_field (GtkAdjustment *adjustment, TesseraControl *self)
{
  gdouble  number = gtk_adjustment_get_value (adjustment);
  gboolean steps  = self->read_auto && ! self->showing && ! is_auto (self->param, number);

  self->read_auto &= is_auto (self->param, number);
  if (steps && self->chosen > 0)
    number = fmin (self->chosen + number - gtk_adjustment_get_lower (adjustment), self->param->max);
  store (self, number);
}

/* A logarithmic slider gives two digits. */
static void
on_slider (GtkAdjustment *adjustment, TesseraControl *self)
{
  gdouble place = gtk_adjustment_get_value (adjustment);
  gdouble unit  = pow (10, fmax (floor (place) - 1, 0));

  store (self, self->param->slider < LONG_SLIDER ? place : round (pow (10, place) / unit) * unit);
}

static gboolean
on_output (GtkSpinButton *field, TesseraControl *self)
{
  if (! is_auto (self->param, gtk_spin_button_get_value (field)))
    return FALSE;
  gtk_entry_set_text (GTK_ENTRY (field), TESSERA_AUTO_NAME);
  return TRUE;
}

/* "auto" can be typed too, or the field left empty.  GIMP's own handler would come next, and its
 * answer would have GTK read the word as 0.
 */
static gint
on_input (GtkSpinButton *field, gdouble *number, TesseraControl *self)
{
  const gchar *text = gtk_entry_get_text (GTK_ENTRY (field));

  *number         = gtk_adjustment_get_lower (gtk_spin_button_get_adjustment (field));
  self->read_auto = g_ascii_strncasecmp (text, TESSERA_AUTO_NAME, strlen (text)) == 0;
  if (self->read_auto)
    g_signal_stop_emission_by_name (field, "input");
  return self->read_auto;
}

static GtkAdjustment *
adjustment_up_to (const TesseraParam *param, gdouble end)
{
  gdouble step = param->decimals && param->slider > 0 && param->slider <= 10 ? 0.1 : 1;

  return GTK_ADJUSTMENT (gtk_adjustment_new (param->min, param->min - (param->open_end ? step : 0),
                                             end, step, 10 * step, 0));
}

static GtkWidget *
slider_new (TesseraControl *self)
{
  gdouble        end = self->param->slider;
  GtkAdjustment *adjustment
      = end < LONG_SLIDER ? adjustment_up_to (self->param, end)
                          : GTK_ADJUSTMENT (gtk_adjustment_new (0, 0, log10 (end), 0.1, 1, 0));
  GtkWidget *slider = gtk_scale_new (GTK_ORIENTATION_HORIZONTAL, adjustment);

  g_signal_connect (adjustment, "value-changed", G_CALLBACK (on_slider), self);
  g_object_set (slider, "draw-value", FALSE, "can-focus", FALSE, "width-request", SLIDER_WIDTH,
                NULL);
  gtk_range_set_round_digits (GTK_RANGE (slider), end >= LONG_SLIDER ? 2 : end <= 10 ? 1 : 0);
  tessera_widget_ignore_wheel (slider);
  return slider;
}

/* The slider covers the useful values, and the field takes all. */
void
tessera_number_control_build (TesseraControl *self)
{
  const TesseraParam *param      = self->param;
  GtkAdjustment      *adjustment = adjustment_up_to (param, param->max);

  if (param->slider > 0)
    gtk_box_pack_start (GTK_BOX (self->row), self->detail = slider_new (self), TRUE, TRUE, 0);
  self->field = gimp_spin_button_new (adjustment, 1, param->decimals);
  g_signal_connect (adjustment, "value-changed", G_CALLBACK (on_field), self);
  g_object_set (self->field, "numeric", ! may_be_auto (param), "width-chars",
                param->slider > 1000 ? 9 : NUMBER_CHARACTERS, "activates-default", TRUE, NULL);
  if (may_be_auto (param))
    {
      g_signal_connect (self->field, "output", G_CALLBACK (on_output), self);
      g_signal_connect (self->field, "input", G_CALLBACK (on_input), self);
    }
  tessera_widget_ignore_wheel (self->field);
  gtk_box_pack_start (GTK_BOX (self->row), self->field, ! self->detail, TRUE, 0);
}

void
tessera_number_control_show (const TesseraControl *self, const gchar *text)
{
  const TesseraParam *param = self->param;
  gdouble             number
      = g_strcmp0 (text, param->open_name) == 0 ? param->min - 1 : g_ascii_strtod (text, NULL);

  if (gtk_spin_button_get_value (GTK_SPIN_BUTTON (self->field)) != number)
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->field), number);
  if (self->detail)
    gtk_range_set_value (GTK_RANGE (self->detail),
                         param->slider < LONG_SLIDER ? number : log10 (fmax (number, 1)));
}
