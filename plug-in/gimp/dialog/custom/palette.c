/* Count Palette: a table with a swatch and a bar for each class. */
#include <math.h>

#include "filters/color/measurement.h"
#include "gimp/dialog/panel.h"
#include "gimp/dialog/widgets.h"

#define PREVIEW_HEIGHT 250
#define TABLE_HEIGHT 190
#define LONGEST_BAR 120
/* Our own, since some themes draw a progress cell as its trough. */
#define BAR_COLOR 0x4a90d9ff

enum
{
  COLUMN_SWATCH,
  COLUMN_COLOR,
  COLUMN_PIXELS,
  COLUMN_AREA,
  COLUMN_PERCENT,
  COLUMN_BAR,
  N_COLUMNS
};

static void
add_cell (GtkWidget       *table,
          const gchar     *title,
          GtkCellRenderer *cell,
          const gchar     *shows,
          gint             column)
{
  gtk_tree_view_insert_column_with_attributes (GTK_TREE_VIEW (table), -1, title, cell, shows,
                                               column, NULL);
}

static GtkCellRenderer *
number_cell (void)
{
  return g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "xalign", 1.0, "xpad", TESSERA_NEAR, NULL);
}

static void
build (TesseraDialog *dialog)
{
  GtkWidget *table = gtk_tree_view_new ();

  add_cell (table, "", gtk_cell_renderer_pixbuf_new (), "pixbuf", COLUMN_SWATCH);
  add_cell (table, _ ("Color"), gtk_cell_renderer_text_new (), "text", COLUMN_COLOR);
  add_cell (table, _ ("Pixels"), number_cell (), "text", COLUMN_PIXELS);
  add_cell (table, "cm²", number_cell (), "text", COLUMN_AREA);
  add_cell (table, _ ("Share"), number_cell (), "text", COLUMN_PERCENT);
  add_cell (table, "", g_object_new (GTK_TYPE_CELL_RENDERER_PIXBUF, "xalign", 0.0, NULL), "pixbuf",
            COLUMN_BAR);
  gtk_box_pack_start (GTK_BOX (dialog->figures), tessera_scroller_new (table, -1, TABLE_HEIGHT),
                      TRUE, TRUE, 0);
  dialog->table = table;
}

static gboolean
is_census (const TesseraForm *form)
{
  return tessera_form_is (form, "colors", "") && tessera_form_is (form, "palette", "");
}

static void
adjust (TesseraDialog *dialog)
{
  tessera_form_enable (dialog->form, "top", is_census (dialog->form));
  tessera_form_enable (dialog->form, "match tolerance color-space", ! is_census (dialog->form));
}

static void
picked (TesseraDialog *dialog, const TesseraColor *seen)
{
  TesseraForm *form = dialog->form;
  /* The colours that are there already must keep their meaning. */
  TesseraColor      color = tessera_form_is (form, "color-space", "srgb")
                                ? tessera_encoding_to_srgb (&dialog->encoding, seen)
                                : *seen;
  g_autofree gchar *name  = tessera_color_to_text (&color);
  const gchar      *old   = TESSERA_NAMED_SETTING (gchar *, form->settings, "colors");
  g_auto (GStrv)    names = g_strsplit (old, " ", -1);
  g_autofree gchar *all   = g_strjoin (" ", old, name, NULL);

  if (g_strv_contains ((const gchar *const *) names, name))
    return;
  tessera_settings_set (form->settings, "colors", g_strstrip (all), NULL, NULL);
  tessera_form_changed (form);
}

static GdkPixbuf *
block_new (gint width, guint32 rgba)
{
  GdkPixbuf *block = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, TESSERA_SWATCH_HEIGHT);

  gdk_pixbuf_fill (block, rgba);
  return block;
}

static GdkPixbuf *
swatch_of (const TesseraDialog *dialog, const gchar *name)
{
  TesseraColor color = { 0 };
  guint32      pixel = 0;

  tessera_color_parse (name, NULL, &color);
  if (! dialog->encoding.gray
      && (is_census (dialog->form) || tessera_form_is (dialog->form, "color-space", "image")))
    color = tessera_encoding_to_srgb (&dialog->encoding, &color);
  for (gint c = 0; c < 3; c++)
    pixel = (pixel | (guint32) tessera_to_sample (color.rgba[c], 8)) << 8;
  return block_new (TESSERA_SWATCH_WIDTH / 2, pixel);
}

static void
add_row (GtkListStore     *store,
         const TesseraJob *job,
         GdkPixbuf        *swatch,
         const gchar      *name,
         gdouble           count,
         gdouble           largest)
{
  gint                  length = (gint) ceil (tessera_percent (count, largest) * LONGEST_BAR / 100);
  g_autoptr (GdkPixbuf) bar    = length > 0 ? block_new (length, BAR_COLOR) : NULL;
  g_autofree gchar     *pixels = g_strdup_printf ("%.0f", count);
  g_autofree gchar     *area   = g_strdup_printf ("%.6g", tessera_area (job, count));
  g_autofree gchar     *percent
      = tessera_percent_to_text (count, tessera_result_named (job->filter, &job->results, "total"));

  gtk_list_store_insert_with_values (store, NULL, G_MAXINT, COLUMN_SWATCH, swatch, COLUMN_COLOR,
                                     name, COLUMN_PIXELS, pixels, COLUMN_AREA, area, COLUMN_PERCENT,
                                     percent, COLUMN_BAR, bar, -1);
}

/* The bars compare the classes; in a photograph, "other" would dwarf them all. */
static void
tabulate (TesseraDialog *dialog, const TesseraJob *job)
{
  const TesseraResults *results = &job->results;
  const gdouble        *counts  = (const gdouble *) results->doubles->data;
  GtkListStore         *store
      = gtk_list_store_new (N_COLUMNS, GDK_TYPE_PIXBUF, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING,
                            G_TYPE_STRING, GDK_TYPE_PIXBUF);
  gdouble largest = 0;

  for (guint k = 0; k < results->doubles->len; k++)
    largest = MAX (largest, counts[k]);
  for (guint k = 0; k < results->doubles->len; k++)
    {
      g_autoptr (GdkPixbuf) swatch = swatch_of (dialog, results->strings[k]);

      add_row (store, job, swatch, results->strings[k], counts[k], largest);
    }
  add_row (store, job, NULL, _ ("Other"), tessera_result_named (job->filter, results, "other"), 0);
  gtk_tree_view_set_model (GTK_TREE_VIEW (dialog->table), GTK_TREE_MODEL (store));
  g_object_unref (store);
}

static gchar *
summarize (const TesseraFilter *filter, const TesseraResults *results)
{
  gdouble total    = tessera_result_named (filter, results, "total");
  gdouble distinct = tessera_result_named (filter, results, "distinct");

  if (distinct > 0)
    return g_strdup_printf (_ ("Pixels examined: %.0f; different colors: %.0f"), total, distinct);
  return g_strdup_printf (_ ("Pixels examined: %.0f"), total);
}

const TesseraPanel tessera_palette_panel = {
  .filter         = "palette",
  .preview_height = PREVIEW_HEIGHT,
  .click          = N_ ("Click the preview to add a color to the list."),
  .build          = build,
  .adjust         = adjust,
  .picked         = picked,
  .summarize      = summarize,
  .tabulate       = tabulate,
};
