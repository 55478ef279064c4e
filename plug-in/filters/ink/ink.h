/* The settings of line art. */
#pragma once

#include "ops/separable.h"

typedef enum
{
  TESSERA_SOURCE_DRAWING,
  TESSERA_SOURCE_PHOTO
} TesseraInkSource;

typedef struct
{
  TesseraCommon common;
  gint          source, channel;
  gdouble       strength, softness, pressure;
  gint          stroke;
  gdouble       smooth, detail, blacks;
  gint          despeckle;
  gdouble       weight;
  gint          close_gaps;
  TesseraColor  ink;
  gboolean      keep_color;
  gint          backdrop;
} TesseraInkSettings;
