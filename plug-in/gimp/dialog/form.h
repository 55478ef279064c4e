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
} TesseraForm;

TesseraForm *tessera_form_new (const TesseraSchema *schema, TesseraSettings *settings);
/* Only after its widget is destroyed. */
void tessera_form_free (TesseraForm *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraForm, tessera_form_free)

TesseraControl *tessera_form_find (const TesseraForm *self, const gchar *name);

/* Calls `changed` after each change of the settings. */
void tessera_form_watch (TesseraForm *self, GHookFunc changed, gpointer data);
/* Shows the settings as they are now, and tells the watchers. */
void tessera_form_changed (TesseraForm *self);
/* Takes every value from `settings`. */
void tessera_form_load (TesseraForm *self, const TesseraSettings *settings);

/* Puts `content`, which holds the form's widget, in a dialog and shows it. */
void tessera_form_present (TesseraForm *self, GtkWidget *dialog, GtkWidget *content);
