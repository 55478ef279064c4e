/* A drop-down list for a parameter whose values have names. */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "job/filter.h"

/* A choice has one, and so have a device, a palette and a gradient.  That of a text with choices
 * can also be typed in.  For any other parameter this returns NULL.
 */
GtkWidget *tessera_menu_new (const TesseraParam *param);

GtkWidget *tessera_menu_new_of_choices (const TesseraChoice *choices);
/* Lets it be narrower than its longest entry, and returns it. */
GtkWidget *tessera_menu_make_narrow (GtkWidget *menu);

/* Its values are the names of the presets, after an empty one. */
GtkWidget *tessera_menu_new_of_presets (const TesseraFilter *filter);

/* It is empty while nothing is chosen. */
const gchar *tessera_menu_get (GtkWidget *menu);
/* A value that the menu lacks is added to it. */
void tessera_menu_set (GtkWidget *menu, const gchar *value);
/* Adds a value, unless the menu has it. */
void tessera_menu_add (GtkWidget *menu, const gchar *value, const gchar *label);
void tessera_menu_empty (GtkWidget *menu);
