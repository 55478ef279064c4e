/* A drop-down list for a parameter whose values have names. */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "job/filter.h"

/* A choice has one, and so have a device, a palette and a gradient.  For any
 * other parameter this returns NULL.
 */
GtkWidget *tessera_menu_new (const TesseraParam *param);

/* Its values are the names of the presets, after an empty one. */
GtkWidget *tessera_menu_new_of_presets (const TesseraFilter *filter);

const gchar *tessera_menu_get (GtkWidget *menu);
/* A value that the menu lacks is added to it. */
void tessera_menu_set (GtkWidget *menu, const gchar *value);
/* Adds a value, shown as it is, unless the menu has it. */
void tessera_menu_offer (GtkWidget *menu, const gchar *value);
