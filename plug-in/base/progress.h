/* How far a job has come. */
#pragma once

#include "base/base.h"

/* Hears how much of a job is done, and returns FALSE to cancel it. */
typedef gboolean (*TesseraProgressFunc) (gdouble fraction, gpointer data);

typedef struct
{
  TesseraProgressFunc func;
  gpointer            data;
  gdouble             start, share; /* the part of the job that the present stage is */
} TesseraProgress;

/* Begins a stage that is `share` of what is left of the job, and returns `self`. */
TesseraProgress *tessera_progress_begin (TesseraProgress *self, gdouble share);
/* Tells how much of the stage is done.  Fails if the job has been cancelled. */
gboolean
tessera_progress_report (const TesseraProgress *progress, gdouble fraction, GError **error);
/* A TesseraProgressFunc for work that has stages of its own, and is one stage of `progress`. */
gboolean tessera_progress_pass_on (gdouble fraction, gpointer progress);
