/* A dialog with a control for each parameter of a schema, and no preview. */
#pragma once

#include "gimp/dialog/window.h"

/* Lets the user change `settings`, and returns TRUE for OK. */
gboolean tessera_plain_dialog_run (const TesseraCall   *call,
                                   const TesseraSchema *schema,
                                   TesseraSettings     *settings,
                                   const gchar         *title);
