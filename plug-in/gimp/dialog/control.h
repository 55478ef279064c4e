/* One parameter's row in a dialog. */
#pragma once

#include <string.h>

#include "gimp/dialog/toolkit.h"

typedef struct
{
  const TesseraParam *param;
  TesseraSettings    *settings;
  GHookFunc           changed; /* called once the user's change is in the settings */
  gpointer            data;

  GtkWidget *row;
  GtkWidget *label; /* NULL for a check box */
  GtkWidget *field;
  GtkWidget *detail;  /* a number's slider, or a colour's hex; or NULL */
  gboolean   omitted; /* this dialog has no use for it */
  gboolean   showing; /* the widgets are being set from the settings */
  GtkWidget *heading; /* of its section, or NULL */

  gdouble  chosen;    /* what a number's "auto" has last stood for, or 0 */
  gboolean read_auto; /* its field said "auto" when it was last read */
} TesseraControl;

/* Takes the user's change into the settings.  Text that is no value of the parameter is ignored. */
static inline void
tessera_control_store (TesseraControl *self, const gchar *text)
{
  g_autofree gchar *old = tessera_settings_get (self->settings, self->param);

  if (! self->showing && strcmp (old, text) != 0
      && tessera_settings_set (self->settings, self->param->name, text, NULL))
    self->changed (self->data);
}

/* Builds the row of a control whose first four members are set. */
void tessera_control_build (TesseraControl *self, GtkSizeGroup *labels);
/* Makes the widgets show what the settings hold. */
void tessera_control_show_value (TesseraControl *self);
