/* Small things that several dialogs use. */
#pragma once

#include "gimp/dialog/toolkit.h"

/* Connects to the display.  Nothing else in this folder works before it. */
void tessera_dialogs_start (void);
/* Takes it off the screen now, although no main loop runs any more. */
void tessera_dialog_close (GtkWidget *dialog);

GtkWidget *tessera_icon_button_new (const gchar *icon, const gchar *tooltip);
/* Text on the left that wraps at `width` pixels. */
GtkWidget *tessera_note_new (gint width);
/* A frame that scrolls up and down. */
GtkWidget *tessera_scroller_new (GtkWidget *child, gint width, gint height);
