/* The procedures that Tessera adds to GIMP.  v2/main.c and v3/main.c register and call them. */
#pragma once

#include "batch/batch.h"
#include "gimp/call.h"

#define TESSERA_AUTHORS "The Tessera authors"
#define TESSERA_YEAR "2026"
/* The manual is in the folder "help" beside the plug-in.  docs/make-help.py makes its pages. */
#define TESSERA_HELP_DOMAIN "org.gimp.GIMP.Plugin.Tessera"

typedef struct
{
  const gchar *name;  /* after the prefix */
  const gchar *label; /* NULL if it is in no menu */
  const gchar *blurb;
  gboolean (*run) (TesseraCall *call, GError **error);
  TesseraSchema        schema, returns;
  gboolean             takes_image;
  const gchar         *group; /* one of Tessera's submenus, or NULL */
  const TesseraFilter *filter;
  gboolean             gives_layer; /* it is no filter, and its first return value is a layer */
} TesseraProcedure;

/* The list ends with a NULL name. */
const TesseraProcedure *tessera_procedures (void);
const TesseraProcedure *tessera_procedure_find (const gchar *full_name);
GimpPDBStatusType       tessera_status_of (const GError *error);

/* These are in the list. */
extern const TesseraProcedure tessera_set_scale_procedure, tessera_batch_procedure,
    tessera_scale_bar_procedure, tessera_show_table_procedure;
gboolean tessera_devices_dialog_run (TesseraCall *call, GError **error);
gboolean tessera_serve_command (TesseraCall *call, GError **error);

/* Has GIMP open the files that a batch does not decode itself.  It starts GEGL too. */
TesseraLoader tessera_gimp_loader (void);
