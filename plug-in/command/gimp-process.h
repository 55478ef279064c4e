/* A GIMP without a window, whose one job is to call the plug-in. */
#pragma once

#include "base/child.h"
#include "batch/requests.h"

typedef struct
{
  gchar        *program;
  gchar        *scratch; /* a folder for its user folder and its log */
  gchar        *log;     /* what GIMP prints; NULL if that is shown */
  TesseraChild *child;
} TesseraGimp;

/* Returns once the plug-in has answered. */
gboolean
tessera_gimp_start (TesseraGimp *self, gboolean with_data, gboolean verbose, GError **error);
/* Reports why the link has ended in the middle of a request, and returns FALSE. */
gboolean tessera_gimp_fail_lost (TesseraGimp *self, GError **error);
/* Ends it, and leaves `self` zeroed. */
void tessera_gimp_clear (TesseraGimp *self);

#if GIMP_MAJOR == 2
#define TESSERA_PROFILE_VARIABLE "GIMP2_DIRECTORY"
#else
#define TESSERA_PROFILE_VARIABLE "GIMP3_DIRECTORY"
#endif

/* Makes a stand-in for GIMP's user folder in `scratch`, and names it in GIMP's environment. */
gboolean tessera_gimp_profile_mirror (const gchar *program,
                                      const gchar *scratch,
                                      GStrv       *environment,
                                      GError     **error);
/* Links are removed, and not followed. */
void tessera_remove_tree (const gchar *path);
