/* The window around a form, with GIMP's buttons.  On GIMP 3 it is a
 * GimpProcedureDialog; 2.10's is in v2/dialog-window.c.
 */
#pragma once

#include "gimp/call.h"
#include "gimp/dialog/form.h"

GtkWidget *tessera_window_new (const TesseraCall *call, TesseraForm *form, const gchar *title);
/* Puts all of GIMP's own buttons in one row, for a window that is wide enough. */
void tessera_window_join_buttons (GtkWidget *window);
/* Shows `content`, which holds the form, until the user answers.  TRUE is OK. */
gboolean tessera_window_run (GtkWidget *window, TesseraForm *form, GtkWidget *content);

/* Makes a widget that goes above the controls. */
typedef GtkWidget *(*TesseraHeadFunc) (TesseraForm *form, gpointer data);

/* Lets the user change the call's settings, and returns TRUE for OK. */
gboolean tessera_plain_dialog_run (const TesseraCall *call,
                                   const gchar       *title,
                                   TesseraHeadFunc    head,
                                   gpointer           data);
