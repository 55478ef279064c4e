/* The rows of a filter's dialog that choose, save and copy its settings. */
#pragma once

#include "batch/settings.h"
#include "gimp/dialog/form.h"
#include "gimp/version.h"

typedef struct
{
  /* Set by the owner, for as long as the dialog lasts. */
  const TesseraFilter        *filter;
  TesseraHandle               image, drawable;
  const TesseraBatchSettings *batch; /* in place of those two, in the Batch dialog */
  GtkWidget *copy_note;              /* a label in sight, if the form may be scrolled; or NULL */

  TesseraForm *form;
  GtkWidget   *menu, *note;
  gboolean     choosing; /* the menu or the settings are being set from here */
} TesseraPresetBar;

/* Returns the menu's row, for above the form.  The buttons that copy go at the form's end. */
GtkWidget *tessera_preset_bar_build (TesseraForm *form, gpointer bar);
