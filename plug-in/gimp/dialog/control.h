/* One parameter's row in a dialog. */
#pragma once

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
} TesseraControl;

/* Builds the row of a control whose first four members are set. */
void tessera_control_build (TesseraControl *self, GtkSizeGroup *labels);
/* Makes the widgets show what the settings hold. */
void tessera_control_show_value (TesseraControl *self);
