/* One call of a procedure, in the form that both versions of GIMP share. */
#pragma once

#include "gimp/measurement.h"

#define TESSERA_PROCEDURE_PREFIX "plug-in-tessera-"

typedef struct
{
  const gchar         *name; /* of the procedure */
  GimpRunMode          mode;
  const TesseraFilter *filter; /* if it is a filter's */
  TesseraHandle        image, drawable;
  TesseraSettings     *settings;
  gpointer procedure, config; /* GIMP 3's.  A dialog keeps the config equal to the settings. */
  const TesseraMeasurement *earlier; /* which a run from the menu continues; or NULL */
  gboolean has_warned;               /* its dialog has shown the doubts about these very settings */

  /* What it returns. */
  TesseraResults results; /* other procedures than a filter's have only `returns` */
  TesseraHandle  layer;
  gchar         *device;
} TesseraCall;
