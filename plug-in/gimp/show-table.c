/* The procedure Show Table: the tables of the last run from the menu, as they were then. */
#include "gimp/dialog/table-view.h"
#include "gimp/dialog/widgets.h"
#include "gimp/layers.h"
#include "gimp/procedures.h"
#include "gimp/stored-tables.h"

#define NOTE_WIDTH 600

typedef struct
{
  gchar *text;
} Returns;

static const TesseraParam none[] = { { NULL } };

static const TesseraParam returns[] = {
  { "table", TESSERA_PARAM_STRING, offsetof (Returns, text),
    .blurb = N_ ("The first table, as CSV text") },
  { NULL },
};

static void
show (const TesseraCall *call, const TesseraMeasurement *stored, const GPtrArray *texts)
{
  TesseraTableView view
      = { stored->filter, (const gchar *const *) texts->pdata, texts->len, call->image };
  g_autofree gchar *name = gimp_item_get_name (stored->holder);
  g_autofree gchar *text = g_strjoin ("\n", _ (stored->filter->title), name, NULL);
  GtkWidget        *window, *heading, *content;

  tessera_dialogs_start ();
  tessera_table_view_init (&view);
  window  = gimp_dialog_new (_ ("Table"), GETTEXT_PACKAGE, NULL, 0, gimp_standard_help_func,
                             call->name, _ ("_Close"), GTK_RESPONSE_CLOSE, NULL);
  heading = tessera_bold_note_new (NOTE_WIDTH);
  content = tessera_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR, heading, FALSE, view.widget,
                             TRUE, NULL);
  gtk_label_set_text (GTK_LABEL (heading), text);
  gtk_container_set_border_width (GTK_CONTAINER (content), TESSERA_APART);
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (GTK_DIALOG (window))), content, TRUE,
                      TRUE, 0);
  gimp_window_set_transient (GTK_WINDOW (window));
  gtk_widget_show_all (content);
  tessera_mnemonics_settle (content);
  gimp_dialog_run (GIMP_DIALOG (window));
  gtk_widget_destroy (window);
}

static gboolean
run (TesseraCall *call, GError **error)
{
  g_auto (TesseraMeasurement) stored = { 0 };
  g_autoptr (GPtrArray)       texts  = NULL;

  tessera_measurement_find (&stored, call->image, call->drawable, NULL);
  if (! stored.filter)
    tessera_measurement_find (&stored, call->image, TESSERA_NONE, NULL);
  if (! stored.filter || ! stored.filter->tables)
    return tessera_fail (
        error,
        _ ("This image has no table yet. Measure it first, with a filter from Count and Measure."));
  texts = tessera_item_read_tables (stored.holder, stored.filter);
  if (! *(const gchar *) texts->pdata[0])
    return tessera_fail (
        error,
        _ ("The table was not kept, since it was made by a script or has over %d rows. Open %s, and press Save Table there."),
        TESSERA_MOST_ROWS_STORED, _ (stored.filter->title));
  if (call->mode != GIMP_RUN_NONINTERACTIVE)
    show (call, &stored, texts);
  call->results.returns = tessera_returns_new (&tessera_show_table_procedure.returns);
  ((Returns *) call->results.returns)->text = g_strdup (texts->pdata[0]);
  return TRUE;
}

const TesseraProcedure tessera_show_table_procedure
    = { "show-table",
        N_ ("Show _Table..."),
        N_ ("Show and save the results of the last measurement of this image"),
        run,
        { none },
        { returns, sizeof (Returns) },
        TRUE,
        TESSERA_GROUP_MEASURE };
