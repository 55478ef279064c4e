/* The controls of a schema, which edit its settings in place. */
#pragma once

#include "gimp/dialog/control.h"

typedef struct
{
  const TesseraSchema *schema;
  TesseraSettings     *settings;
  GtkWidget           *widget;
  TesseraControl      *controls; /* in the schema's order */
  GHookList            watchers;
  gboolean             in_batch; /* where some side files are written unasked */
} TesseraForm;

TesseraForm *tessera_form_new (const TesseraSchema *schema, TesseraSettings *settings);
/* Only after its dialog is closed. */
void tessera_form_free (TesseraForm *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraForm, tessera_form_free)

TesseraControl *tessera_form_find (const TesseraForm *self, const gchar *name);

/* Whether the control has an effect with the present settings. */
gboolean tessera_form_offers (const TesseraForm *self, const TesseraControl *control);
/* Whether a parameter has this value, as an options string would spell it. */
gboolean tessera_form_is (const TesseraForm *self, const gchar *name, const gchar *text);
/* Adds a button at the end of a parameter's row, and returns it. */
GtkWidget *tessera_form_add_button (TesseraForm *self,
                                    const gchar *name,
                                    const gchar *label,
                                    const gchar *tooltip,
                                    GCallback    clicked,
                                    gpointer     data);

/* Adds a widget under a parameter's row. */
void tessera_form_add_row (TesseraForm *self, const gchar *name, GtkWidget *row);

/* Shows an editor in place of a parameter's own field.  Its label leads to the widget `first`. */
void tessera_form_replace_field (TesseraForm *self,
                                 const gchar *name,
                                 GtkWidget   *editor,
                                 GtkWidget   *first);

/* Sets a parameter, and tells the watchers if that has changed it. */
void tessera_form_set (TesseraForm *self, const gchar *name, const gchar *text);
/* Calls `changed` after each change of the settings. */
void tessera_form_watch (TesseraForm *self, GHookFunc changed, gpointer data);
/* The same, and frees `data` with the form. */
void tessera_form_watch_and_own (TesseraForm   *self,
                                 GHookFunc      changed,
                                 gpointer       data,
                                 GDestroyNotify free_data);
/* Shows the settings as they are now, and tells the watchers. */
void tessera_form_changed (TesseraForm *self);
/* Takes every value from `settings`.  A unit that is at its default becomes the proposed one. */
void tessera_form_load (TesseraForm *self, const TesseraSettings *settings);

/* Puts `content`, which holds the form's widget, in a dialog and shows it. */
void tessera_form_present (TesseraForm *self, GtkWidget *dialog, GtkWidget *content);
/* Takes what holds the form off the screen now, although no main loop may run any more. */
void tessera_form_close (TesseraForm *self, GtkWidget *holder);
