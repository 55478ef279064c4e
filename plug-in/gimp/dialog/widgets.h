/* Small things that several dialogs use. */
#pragma once

#include "gimp/dialog/toolkit.h"

/* Connects to the display.  Nothing else in this folder works before it. */
void tessera_dialogs_start (void);

/* After `spacing` come each child and whether it takes spare room, and then NULL. */
GtkWidget *tessera_box_new (GtkOrientation orientation, gint spacing, ...) G_GNUC_NULL_TERMINATED;
GtkWidget *tessera_icon_button_new (const gchar *icon, const gchar *tooltip);
/* It has no mnemonic, since the letters are needed for the settings.  `clicked` is given `data`. */
GtkWidget *
tessera_button_new (const gchar *label, const gchar *tooltip, GCallback clicked, gpointer data);
GtkWidget *tessera_mnemonic_button_new (const gchar *label,
                                        const gchar *tooltip,
                                        GCallback    clicked,
                                        gpointer     data);
/* Text on the left that takes the room that is spare, and ends in dots where there is none. */
GtkWidget *tessera_short_label_new (const gchar *text);
/* A field for a few characters.  `changed` is given `data`. */
GtkWidget *
tessera_short_entry_new (const gchar *text, gint characters, GCallback changed, gpointer data);
/* What an entry's text means, with a number in the way of the user's locale as options have it. */
gchar *tessera_entry_get_plain_text (GtkWidget *entry);
/* Text on the left that wraps at `width` pixels. */
GtkWidget *tessera_note_new (gint width);
GtkWidget *tessera_bold_note_new (gint width);
GtkWidget *tessera_small_note_new (gint width);
/* Lines that wrap, and can be selected but not changed. */
GtkWidget *tessera_text_view_new (void);
/* A frame that scrolls in either direction when its child does not fit. */
GtkWidget *tessera_scroller_new (GtkWidget *child, gint width, gint height);
/* Scrolls up and down within whatever height it is given. */
GtkWidget *tessera_vertical_scroller_new (GtkWidget *child);
/* Is as tall as `child` for as long as a laptop's screen has room, and then scrolls. */
GtkWidget *tessera_column_new (GtkWidget *child);

/* Keeps the wheel from changing a control, so that it scrolls the form past that. */
void tessera_widget_ignore_wheel (GtkWidget *widget);
/* Shows or hides it with all that it holds, whatever is later done to its window. */
void tessera_widget_set_shown (GtkWidget *widget, gboolean shown);
/* Destroys all that a box holds. */
void tessera_box_empty (GtkWidget *box);

/* Strokes the path with a black rim, so that it is seen on any picture.  The path is kept. */
void tessera_stroke_with_rim (cairo_t *cr, const TesseraColor *color, gdouble width);

/* Puts the text on the clipboard of the widget's display. */
void tessera_copy_text (GtkWidget *widget, const gchar *text);

/* `free_data` may be NULL. */
void tessera_hooks_add (GHookList *hooks, gpointer func, gpointer data, GDestroyNotify free_data);

/* Sets the mnemonics of the visible labels in `ours`, which is in a window. */
void tessera_mnemonics_settle (GtkWidget *ours);
