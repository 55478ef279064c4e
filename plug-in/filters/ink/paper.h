/* How bright the paper under a drawing is, in light and in shadow. */
#pragma once

#include "filters/ink/ink.h"

typedef struct
{
  TesseraPlane *rows; /* a float for each pixel of a row, and a row for each `cell` pixels */
  gint          cell;
  gdouble       brightest;
} TesseraPaper;

gboolean
tessera_paper_find (TesseraPaper *self, TesseraJob *job, const TesseraPlane *tone, GError **error);
