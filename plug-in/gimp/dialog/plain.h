/* A dialog with a control for each parameter of a schema, and no preview. */
#pragma once

#include "gimp/dialog/window.h"

/* Makes a widget that goes above the controls. */
typedef GtkWidget *(*TesseraHeadFunc) (TesseraForm *form, gpointer data);

/* Lets the user change `settings`, and returns TRUE for OK.  `head` may be NULL. */
gboolean tessera_plain_dialog_run (const TesseraCall   *call,
                                   const TesseraSchema *schema,
                                   TesseraSettings     *settings,
                                   const gchar         *title,
                                   TesseraHeadFunc      head,
                                   gpointer             data);
