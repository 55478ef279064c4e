/* Count Objects: the limits of size in the unit of the table, and as handles on a histogram. */
#include <math.h>

#include "filters/objects/objects.h"
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/histogram.h"
#include "gimp/dialog/widgets.h"

#define DIGITS 4
#define CHARACTERS 7
/* An area that is a whole number of pixels must not miss that by rounding. */
#define ROUNDING 1e-9

typedef struct
{
  TesseraDialog *dialog;
  GtkWidget     *histogram, *row, *unit;
  GtkWidget     *entries[2]; /* of the minimum and the maximum */
  gboolean       is_showing;
} Sizes;

static TesseraLimits *
limits_of (const Sizes *self)
{
  return &((TesseraObjectSettings *) self->dialog->form->settings)->limits;
}

static void
on_dragged (gdouble from, gdouble to, gpointer data)
{
  const Sizes *self = data;

  limits_of (self)->min_size = (gint) CLAMP (from, 0, G_MAXINT);
  limits_of (self)->max_size = isfinite (to) ? (gint) CLAMP (to, 1, G_MAXINT) : 0;
  tessera_form_changed (self->dialog->form);
}

/* The settings hold pixels, so each limit becomes the nearest whole number that is within it. */
static void
on_typed (GtkEntry *entry, const Sizes *self)
{
  const gchar *text = gtk_entry_get_text (entry);
  gchar       *end;
  gdouble      pixels;

  if (self->is_showing || ! self->dialog->job)
    return;
  pixels = g_strtod (text, &end) / self->dialog->job->results.ruler.pixel_area;
  if (*end || isnan (pixels))
    return;
  if (GTK_WIDGET (entry) == self->entries[0])
    limits_of (self)->min_size
        = *text ? (gint) CLAMP (ceil (pixels * (1 - ROUNDING)), 0, G_MAXINT) : TESSERA_AUTO;
  else
    limits_of (self)->max_size
        = pixels > 0 ? (gint) CLAMP (floor (pixels * (1 + ROUNDING)), 1, G_MAXINT) : 0;
  tessera_form_changed (self->dialog->form);
}

static void
on_computed (gpointer data)
{
  Sizes                *self     = data;
  const TesseraResults *results  = &self->dialog->job->results;
  gint                  sizes[2] = { results->least_size, limits_of (self)->max_size };
  g_autofree gchar     *unit     = tessera_area_unit_show (results->ruler.unit);
  g_autofree gchar     *label    = g_strdup_printf (_ ("Or in %s, from"), unit);

  tessera_histogram_view_set (self->histogram, &results->sizes,
                              sizes[0] > 0 ? (gdouble) sizes[0] : -INFINITY,
                              sizes[1] > 0 ? (gdouble) sizes[1] : INFINITY);
  gtk_label_set_text (GTK_LABEL (self->unit), label);
  gtk_widget_set_visible (self->row, ! g_str_equal (results->ruler.unit, "px"));
  self->is_showing = TRUE;
  for (gint i = 0; i < 2; i++)
    {
      g_autofree gchar *text = tessera_number_show (sizes[i] * results->ruler.pixel_area, DIGITS);

      if (! gtk_widget_is_focus (self->entries[i]))
        gtk_entry_set_text (GTK_ENTRY (self->entries[i]), i && ! sizes[i] ? "" : text);
    }
  self->is_showing = FALSE;
}

static GtkWidget *
entry_new (Sizes *self, const gchar *tooltip)
{
  GtkWidget *entry
      = g_object_new (GTK_TYPE_ENTRY, "width-chars", CHARACTERS, "tooltip-text", tooltip, NULL);

  g_signal_connect (entry, "changed", G_CALLBACK (on_typed), self);
  return entry;
}

void
tessera_sizes_build (TesseraDialog *dialog)
{
  Sizes *self = g_new (Sizes, 1);

  *self = (Sizes){
    dialog,
    tessera_histogram_view_new (
        _ ("The sizes of all matching pieces, in pixels. Drag a handle to set a limit."),
        on_dragged, self),
    NULL,
    gtk_label_new (NULL),
    { entry_new (self, _ ("The minimum size, in the unit of the table")),
      entry_new (self, _ ("The maximum size, in the unit of the table")) }
  };
  self->row = tessera_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR, self->unit, FALSE,
                               self->entries[0], TRUE,
                               /* Translators: between the two ends of a range. */
                               gtk_label_new (_ ("to")), FALSE, self->entries[1], TRUE, NULL);
  tessera_widget_set_shown (self->row, FALSE);
  tessera_form_add_row (dialog->form, "max-size", self->histogram);
  tessera_form_add_row (dialog->form, "max-size", self->row);
  for (const gchar *const *name = TESSERA_LIST ("min-size", "max-size"); *name; name++)
    gtk_box_pack_start (GTK_BOX (tessera_form_find (dialog->form, *name)->row),
                        gtk_label_new (_ ("pixels")), FALSE, FALSE, 0);
  tessera_dialog_watch (dialog, on_computed, self, g_free);
}
