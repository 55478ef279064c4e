/* How far a job has come. */
#pragma once

#include "base/base.h"

/* Hears how much of a job is done, and returns FALSE to cancel it. */
typedef gboolean (*TesseraProgressFunc) (gdouble fraction, gpointer data);

typedef struct
{
  TesseraProgressFunc func;
  gpointer            data;
  gdouble             start, share; /* the part of the job that this step is */
} TesseraProgress;

gboolean
tessera_progress_report (const TesseraProgress *progress, gdouble fraction, GError **error);
