/* The window around a form, with GIMP's buttons.  On GIMP 3 it is a
 * GimpProcedureDialog; 2.10's is in v2/dialog-window.c.
 */
#pragma once

#include "gimp/dialog/form.h"

/* The call that a dialog answers. */
#if GIMP_MAJOR_VERSION == 2
typedef struct
{
  const gchar *procedure; /* its name, for the help */
} TesseraCall;
#else
typedef struct
{
  GimpProcedure       *procedure;
  GimpProcedureConfig *config; /* is kept equal to the form's settings */
} TesseraCall;
#endif

GtkWidget *tessera_window_new (const TesseraCall *call, TesseraForm *form, const gchar *title);
/* Shows `content`, which holds the form, until the user answers.  TRUE is OK. */
gboolean tessera_window_run (GtkWidget *window, TesseraForm *form, GtkWidget *content);
