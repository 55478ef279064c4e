/* Count Objects: choosing channels to measure, and dragging the limit of the positives. */
#include "filters/objects/objects.h"
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/histogram.h"
#include "gimp/dialog/widgets.h"
#include "gimp/layers.h"

/* The list holds the text of each of its channels under this key. */
#define CHANNELS "tessera-channels"
#define LONGEST_NAME 16

static const TesseraObjectSettings *
settings_of (const TesseraDialog *dialog)
{
  return dialog->form->settings;
}

static gboolean
is_taken (const gchar *intensities, const gchar *name)
{
  g_autofree gchar *pattern = g_strconcat ("(^|\\s)", name, "=", NULL);

  return g_regex_match_simple (pattern, intensities, G_REGEX_CASELESS, 0);
}

/* The end of a layer's name is what tells channels apart, as in "well A1_gfp.tif". */
static gchar *
make_name (const gchar *intensities, const gchar *channel)
{
  g_autoptr (GRegex) last_word
      = g_regex_new ("([\\pL\\pN]{1," G_STRINGIFY (LONGEST_NAME) "})[^\\pL\\pN]*?(\\.[a-z]{3,4})?$",
                     G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree gchar      *word  = g_regex_match (last_word, channel, 0, &match)
                                     ? g_match_info_fetch (match, 1)
                                     : g_strdup ("layer");
  g_autofree gchar      *stem  = g_strconcat (g_ascii_isdigit (*word) ? "c" : "", word, NULL);
  gchar                 *name  = g_strdup (stem);

  for (gint n = 2; is_taken (intensities, name); n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%d", stem, n);
    }
  return name;
}

static void
on_channel_chosen (GtkComboBox *list, TesseraDialog *dialog)
{
  const GPtrArray    *channels = g_object_get_data (G_OBJECT (list), CHANNELS);
  gint                index    = gtk_combo_box_get_active (list) - 1;
  g_autoptr (GString) text     = g_string_new (settings_of (dialog)->intensity);
  g_autofree gchar   *name     = index >= 0 ? make_name (text->str, channels->pdata[index]) : NULL;

  if (! name)
    return;
  tessera_options_append (text, &(TesseraParam){ name, TESSERA_PARAM_STRING },
                          channels->pdata[index]);
  tessera_settings_set (dialog->form->settings, "intensity", text->str, NULL);
  gtk_combo_box_set_active (list, 0);
  tessera_form_changed (dialog->form);
}

static void
offer_layers (const TesseraDialog *dialog, GtkComboBoxText *list, GPtrArray *channels)
{
  g_autoptr (GArray) layers = tessera_image_list_leaves (dialog->image);

  for (guint i = 0; i < layers->len; i++)
    {
      TesseraHandle     layer = g_array_index (layers, TesseraHandle, i);
      g_autofree gchar *name  = gimp_item_get_name (layer);
      g_autofree gchar *label = g_strdup_printf (_ ("Layer: %s"), name);

      if (layer == dialog->drawable || tessera_layer_find_measured (dialog->image, layer) != layer)
        continue;
      gtk_combo_box_text_append_text (list, label);
      g_ptr_array_add (channels, g_strconcat ("layer:", name, NULL));
    }
}

static GtkWidget *
channel_list_new (TesseraDialog *dialog)
{
  GtkWidget        *list     = gtk_combo_box_text_new ();
  GPtrArray        *channels = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GList) cells    = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (list));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), _ ("Add a channel to measure..."));
  offer_layers (dialog, GTK_COMBO_BOX_TEXT (list), channels);
  for (gint measure = 0; measure <= (dialog->encoding.gray ? MEASURE_LUMA : MEASURE_HEMATOXYLIN);
       measure++)
    {
      gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list),
                                      _ (tessera_measures[measure].label));
      g_ptr_array_add (channels, g_strdup (tessera_measures[measure].name));
    }
  g_object_set_data_full (G_OBJECT (list), CHANNELS, channels, (GDestroyNotify) g_ptr_array_unref);
  gtk_combo_box_set_active (GTK_COMBO_BOX (list), 0);
  gtk_widget_set_tooltip_text (
      list, _ ("Measure another layer, a color channel or a stain within each object"));
  g_signal_connect (list, "changed", G_CALLBACK (on_channel_chosen), dialog);
  return list;
}

static void
on_dragged (gdouble from, gdouble to, gpointer data)
{
  TesseraDialog    *dialog = data;
  g_autofree gchar *text
      = tessera_row_tests_set_range (settings_of (dialog)->positive, dialog->column, from, to);

  tessera_settings_set (dialog->form->settings, "positive", text, NULL);
  tessera_form_changed (dialog->form);
}

static void
show_histogram_if_needed (gpointer data)
{
  const TesseraDialog *dialog = data;

  gtk_widget_set_visible (dialog->cells_row, dialog->column != NULL);
}

void
tessera_intensities_build (TesseraDialog *dialog)
{
  tessera_form_add_row (dialog->form, "intensity", channel_list_new (dialog));
  dialog->cells = tessera_histogram_view_new (
      _ ("How many objects have each value; those between the handles are positive"), on_dragged,
      dialog);
  dialog->cells_label = gtk_label_new (NULL);
  tessera_label_align (dialog->cells_label, 0);
  dialog->cells_row = tessera_box_new (GTK_ORIENTATION_VERTICAL, 2, dialog->cells_label, FALSE,
                                       dialog->cells, FALSE, NULL);
  tessera_form_add_row (dialog->form, "positive", dialog->cells_row);
  tessera_form_watch (dialog->form, show_histogram_if_needed, dialog);
}

void
tessera_intensities_computed (TesseraDialog *dialog, const TesseraJob *job)
{
  const TesseraResults *results = &job->results;
  g_autofree gchar     *label
      = results->column
            ? g_strdup_printf (_ ("Drag a handle to set a limit of %s:"), results->column)
            : NULL;

  dialog->column = results->column;
  gtk_label_set_text (GTK_LABEL (dialog->cells_label), label ? label : "");
  tessera_histogram_view_set (dialog->cells, &results->cells, results->cells_from,
                              results->cells_to);
  show_histogram_if_needed (dialog);
}
