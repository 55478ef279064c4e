/* The settings of a random walk. */
#pragma once

#include "kernels/walk/guide.h"
#include "ops/separable.h"

typedef enum
{
  TESSERA_START_CENTER,
  TESSERA_START_RANDOM,
  TESSERA_START_POINT
} TesseraStart;

typedef enum
{
  TESSERA_STYLE_SOLID,
  TESSERA_STYLE_TIME,
  TESSERA_STYLE_DENSITY,
  TESSERA_STYLE_WALKER,
  TESSERA_STYLE_IMAGE,
  TESSERA_STYLE_CARRIED
} TesseraWalkStyle;

typedef struct
{
  TesseraCommon common;
  gdouble       steps;
  gint          walkers, seed, directions, step_length, start, start_x, start_y, edge, style;
  TesseraColor  ink, paper;
  gboolean      transparent;
  gchar        *gradient;
  gint          backdrop;
  gdouble       turn, width, opacity;
  gint          guide;
  gboolean      confine, path;
  gchar        *svg_file;
  gint          frames;
  gboolean      relative, lift;
  gdouble       shading;
  gboolean      negative;
} TesseraWalkSettings;

/* What a walk returns. */
typedef struct
{
  gdouble end_x, end_y, visited;
} TesseraWalkReturns;
