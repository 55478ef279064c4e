/* A dialog with a control for each parameter of a schema, and no preview.
 * Each of these returns TRUE for OK, and has then stored what the user set.
 */
#pragma once

#include "gimp/dialog/shell.h"

#if GIMP_MAJOR_VERSION == 2
gboolean tessera_plain_dialog_run (const TesseraSchema *schema,
                                   TesseraSettings     *settings,
                                   const gchar         *title);
#else
gboolean tessera_plain_dialog_run (GimpProcedure       *procedure,
                                   GimpProcedureConfig *config,
                                   const TesseraSchema *schema,
                                   const gchar         *title);
#endif

/* What both of those do. */
gboolean tessera_plain_dialog_answer (const TesseraCall   *call,
                                      const TesseraSchema *schema,
                                      TesseraSettings     *settings,
                                      const gchar         *title);
