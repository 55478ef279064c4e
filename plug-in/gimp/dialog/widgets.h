/* Small things that several dialogs use. */
#pragma once

#include "gimp/dialog/toolkit.h"

/* Connects to the display.  Nothing else in this folder works before it. */
void tessera_dialogs_start (void);

/* After `spacing` come each child and whether it takes spare room, and then NULL. */
GtkWidget *tessera_box_new (GtkOrientation orientation, gint spacing, ...) G_GNUC_NULL_TERMINATED;
GtkWidget *tessera_icon_button_new (const gchar *icon, const gchar *tooltip);
/* Text on the left that wraps at `width` pixels. */
GtkWidget *tessera_note_new (gint width);
/* Lines that wrap, and can be selected but not changed. */
GtkWidget *tessera_text_view_new (void);
/* A frame that scrolls in either direction when its child does not fit. */
GtkWidget *tessera_scroller_new (GtkWidget *child, gint width, gint height);
/* Is as tall as `child` for as long as a laptop's screen has room, and then scrolls. */
GtkWidget *tessera_column_new (GtkWidget *child);

/* Puts the text on the clipboard of the widget's display. */
void tessera_copy_text (GtkWidget *widget, const gchar *text);

/* Sets the mnemonics of the visible labels in `ours`, which is in a window. */
void tessera_mnemonics_settle (GtkWidget *ours);
