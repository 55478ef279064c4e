/* What dialogs keep from one session to the next, in GIMP's user folder.
 * Scripts never read it.
 */
#pragma once

#include "params/settings.h"

/* The device that was chosen in "Compute Devices". */
#define TESSERA_PREFERENCE_DEVICE "device"

/* NULL if nothing is kept under that key. */
gchar   *tessera_preferences_get (const gchar *key);
gboolean tessera_preferences_set (const gchar *key, const gchar *value, GError **error);

/* Gives a filter's settings the device of "Compute Devices", if one was chosen there. */
void tessera_preferences_propose_device (TesseraSettings *settings);

/* The CSV style that was last used, or at first that of the user's country.  Both do nothing for
 * settings that have none.
 */
void tessera_preferences_propose_csv_style (TesseraSettings *settings);
void tessera_preferences_keep_csv_style (const TesseraSettings *settings);

/* Puts the unit that suits the scale in place of the default, unless the user last chose the
 * default itself, or a limit depends on it.  Both do nothing for settings that have no scale.
 */
void tessera_preferences_propose_unit (TesseraSettings *settings);
void tessera_preferences_keep_unit (const TesseraSettings *settings);

/* A size in pixels, or `usual` if none is kept. */
gint tessera_preferences_get_size (const gchar *dialog, const gchar *key, gint usual);
void tessera_preferences_set_size (const gchar *dialog, const gchar *key, gint size);
