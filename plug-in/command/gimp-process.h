/* A GIMP without a window, whose one job is to call the plug-in. */
#pragma once

#include "batch/link.h"

typedef struct
{
  gchar       *program;
  gchar       *scratch; /* a folder for its user folder and its log */
  gchar       *log;     /* what GIMP prints; NULL if that is shown */
  GSubprocess *process;
  GIOStream   *link; /* ends when GIMP does */
  GThread     *waiter;
} TesseraGimp;

/* Returns once the plug-in has answered. */
gboolean
tessera_gimp_start (TesseraGimp *self, gboolean with_data, gboolean verbose, GError **error);
/* Reports why the link has ended in the middle of a request, and returns FALSE. */
gboolean tessera_gimp_fail_lost (TesseraGimp *self, GError **error);
/* Ends it, and leaves `self` zeroed. */
void tessera_gimp_clear (TesseraGimp *self);
