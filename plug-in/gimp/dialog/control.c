#include "gimp/dialog/control.h"

#include <math.h>
#include <string.h>

#include "base/paths.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/number-control.h"
#include "gimp/dialog/widgets.h"

#define TEXT_CHARACTERS 12

static void
on_toggled (GtkToggleButton *button, TesseraControl *self)
{
  tessera_control_store (self, gtk_toggle_button_get_active (button) ? "true" : "false");
}

static void
on_chosen (GtkWidget *menu, TesseraControl *self)
{
  tessera_control_store (self, tessera_menu_get (menu));
}

/* What an entry's text means, as an options string would spell it.  A number may be typed in the
 * way of the user's locale.
 */
static gchar *
read_entry (const TesseraControl *self)
{
  const gchar *text = gtk_entry_get_text (GTK_ENTRY (self->field));

  if (! self->param->open_end)
    return g_strdup (text);
  return *text ? tessera_entry_get_plain_text (self->field) : g_strdup (self->param->initial);
}

static void
on_typed (GtkEntry *entry, TesseraControl *self)
{
  g_autofree gchar *text = read_entry (self);

  tessera_control_store (self, text);
}

/* Text that is not a number was not stored, so the field shows the stored value again. */
static gboolean
on_left (TesseraControl *self)
{
  if (! self->showing)
    tessera_control_show_value (self);
  return FALSE;
}

static void
show_in_entry (const TesseraControl *self, const gchar *text)
{
  g_autofree gchar *typed = read_entry (self);
  g_autofree gchar *shown
      = tessera_param_is_path (self->param) ? tessera_path_expand_home (typed) : g_strdup (typed);

  if (strcmp (shown, text) != 0)
    gtk_entry_set_text (GTK_ENTRY (self->field),
                        self->param->open_end && strcmp (text, self->param->initial) == 0 ? ""
                                                                                          : text);
}

static void
on_color (GtkWidget *button, TesseraControl *self)
{
  if (self->showing)
    return;
  TESSERA_VALUE (TesseraColor, self->settings, self->param) = tessera_color_button_get (button);
  self->changed (self->data);
}

static GtkFileChooserAction
chooser_action (const TesseraParam *param)
{
  if (param->type == TESSERA_PARAM_FOLDER)
    return GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER;
  return param->type == TESSERA_PARAM_INPUT_FILE || param->type == TESSERA_PARAM_PALETTE
             ? GTK_FILE_CHOOSER_ACTION_OPEN
             : GTK_FILE_CHOOSER_ACTION_SAVE;
}

static void
on_browse (GtkWidget *button, TesseraControl *self)
{
  g_autofree gchar *now    = tessera_settings_get (self->settings, self->param);
  g_autofree gchar *title  = tessera_param_plain_label (self->param);
  g_autofree gchar *path   = NULL;
  GtkWidget        *dialog = gtk_file_chooser_dialog_new (
             title, GTK_WINDOW (gtk_widget_get_toplevel (button)), chooser_action (self->param),
             _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);

  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_OK);
  /* A table is added to, not replaced. */
  gtk_file_chooser_set_do_overwrite_confirmation (chooser,
                                                  self->param->type == TESSERA_PARAM_SIDE_FILE);
  if (g_path_is_absolute (now))
    gtk_file_chooser_set_filename (chooser, now);
  if (gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_OK)
    path = gtk_file_chooser_get_filename (chooser);
  gtk_widget_destroy (dialog);
  if (path)
    tessera_control_store (self, path);
}

static void
pack (TesseraControl *self, GtkWidget *widget, gboolean expand)
{
  gtk_box_pack_start (GTK_BOX (self->row), widget, expand, TRUE, 0);
}

static void
build_color (TesseraControl *self)
{
  g_autofree gchar *title = tessera_param_plain_label (self->param);

  self->field  = tessera_color_button_new (title);
  self->detail = gtk_label_new (NULL);
  gimp_color_button_set_update (GIMP_COLOR_BUTTON (self->field), TRUE);
  g_signal_connect (self->field, "color-changed", G_CALLBACK (on_color), self);
  tessera_label_align (self->detail, 0);
  pack (self, self->field, FALSE);
  pack (self, self->detail, TRUE);
}

static void
build_text (TesseraControl *self)
{
  GtkWidget *browse;

  self->field = tessera_menu_new (self->param);
  if (self->field)
    g_signal_connect (self->field, "changed", G_CALLBACK (on_chosen), self);
  else
    {
      self->field = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "width-chars",
                                  TEXT_CHARACTERS, NULL);
      g_signal_connect (self->field, "changed", G_CALLBACK (on_typed), self);
#if GTK_CHECK_VERSION(3, 2, 0)
      gtk_entry_set_placeholder_text (GTK_ENTRY (self->field), self->param->hint
                                                                   ? _ (self->param->hint)
                                                                   : self->param->open_name);
#endif
      if (self->param->open_end)
        g_signal_connect_swapped (self->field, "focus-out-event", G_CALLBACK (on_left), self);
    }
  pack (self, self->field, TRUE);
  if (! tessera_param_is_path (self->param) && self->param->type != TESSERA_PARAM_PALETTE)
    return;

  browse = tessera_icon_button_new (
      GIMP_ICON_DOCUMENT_OPEN,
      self->param->type == TESSERA_PARAM_FOLDER ? _ ("Choose a folder") : _ ("Choose a file"));
  g_signal_connect (browse, "clicked", G_CALLBACK (on_browse), self);
  pack (self, browse, FALSE);
}

void
tessera_control_build (TesseraControl *self, GtkSizeGroup *labels)
{
  const TesseraParam *param = self->param;
  GtkWidget          *label;

  /* Until it has shown a value, what its widgets hold means nothing. */
  self->showing = TRUE;
  self->row     = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  gtk_widget_set_tooltip_text (self->row, _ (param->blurb));
  if (param->type == TESSERA_PARAM_BOOLEAN)
    {
      self->field = gtk_check_button_new_with_mnemonic (_ (param->label));
      g_signal_connect (self->field, "toggled", G_CALLBACK (on_toggled), self);
      pack (self, self->field, TRUE);
      return;
    }

  label = self->label = gtk_label_new_with_mnemonic (_ (param->label));
  tessera_label_align (label, 0);
  gtk_size_group_add_widget (labels, label);
  pack (self, label, FALSE);
  if (param->type == TESSERA_PARAM_INT
      || (param->type == TESSERA_PARAM_DOUBLE && fabs (param->open_end) < TESSERA_OPEN_END))
    tessera_number_control_build (self);
  else if (param->type == TESSERA_PARAM_COLOR)
    build_color (self);
  else
    build_text (self);
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), self->field);
}

/* Setting a widget to the value it has would disturb someone typing in it. */
void
tessera_control_show_value (TesseraControl *self)
{
  const TesseraParam *param = self->param;
  g_autofree gchar   *text  = tessera_settings_get (self->settings, param);

  self->showing = TRUE;
  if (param->type == TESSERA_PARAM_BOOLEAN)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->field),
                                  TESSERA_VALUE (gboolean, self->settings, param));
  else if (param->type == TESSERA_PARAM_COLOR)
    {
      const TesseraColor *color      = &TESSERA_VALUE (TesseraColor, self->settings, param);
      TesseraColor        shown      = tessera_color_button_get (self->field);
      g_autofree gchar   *shown_text = tessera_color_to_text (&shown);

      if (strcmp (text, shown_text) != 0)
        tessera_color_button_set (self->field, color);
      gtk_label_set_text (GTK_LABEL (self->detail), text);
    }
  else if (GTK_IS_SPIN_BUTTON (self->field))
    tessera_number_control_show (self, text);
  else if (GTK_IS_COMBO_BOX (self->field))
    tessera_menu_set (self->field, text);
  else
    show_in_entry (self, text);
  self->showing = FALSE;
}
