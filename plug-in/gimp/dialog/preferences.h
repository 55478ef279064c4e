/* What dialogs keep from one session to the next, in GIMP's user folder.
 * Scripts never read it.
 */
#pragma once

#include <glib.h>

/* The device that was chosen in "Compute Devices". */
#define TESSERA_PREFERENCE_DEVICE "device"

/* NULL if nothing is kept under that key. */
gchar   *tessera_preferences_get (const gchar *key);
gboolean tessera_preferences_set (const gchar *key, const gchar *value, GError **error);
