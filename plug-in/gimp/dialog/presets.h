/* The rows of a filter's dialog that choose, save and copy its settings. */
#pragma once

#include "gimp/dialog/form.h"
#include "gimp/version.h"
#include "job/filter.h"

typedef struct
{
  /* Set by the owner, for as long as the dialog lasts. */
  const TesseraFilter *filter;
  TesseraHandle        image, drawable;

  TesseraForm *form;
  GtkWidget   *menu, *note;
  gboolean     choosing; /* the menu or the settings are being set from here */
} TesseraPresetBar;

GtkWidget *tessera_preset_bar_build (TesseraForm *form, gpointer bar);
