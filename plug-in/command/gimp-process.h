/* A GIMP without a window, whose one job is to call the plug-in. */
#pragma once

#include <gio/gio.h>

#include "batch/link.h"
#include "compute/base.h"

typedef struct
{
  gchar       *program;
  GSubprocess *process;
  GPid         pid;  /* also of its process group; 0 if it ended at once */
  gint         link; /* ends when GIMP does */
  FILE        *log;  /* what GIMP prints; NULL if that is shown */
  GThread     *waiter;
} TesseraGimp;

gboolean
     tessera_gimp_start (TesseraGimp *self, gboolean with_data, gboolean verbose, GError **error);
void tessera_gimp_wait (TesseraGimp *self);
/* Why a GIMP that has ended gave no answer. */
gchar *tessera_gimp_explain (const TesseraGimp *self);
void   tessera_gimp_clear (TesseraGimp *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraGimp, tessera_gimp_clear)
