/* The settings and return values of plug-in-tessera-objects. */
#pragma once

#include "filters/objects/stages.h"

typedef struct
{
  TesseraCommon         common;
  TesseraMatch          match;
  TesseraScaleSettings  scale;
  gboolean              select;
  gint                  connectivity;
  gboolean              fill_holes, keep_holes, split;
  gdouble               split_tolerance, split_percent, split_brightness;
  TesseraLimits         limits;
  TesseraObjectStyle    style;
  gchar                *part, *labels_file, *csv, *summary_csv, *within;
  TesseraRegionSettings regions;
} TesseraObjectSettings;

typedef struct
{
  gint    objects;
  gdouble count, area;
  GArray *sizes, *xs, *ys, *areas;
  gdouble level;
  gchar  *unit;
  GArray *rejected; /* by TesseraReason */
  gchar  *chosen;
} TesseraObjectReturns;

#define TESSERA_CONNECTIVITY_EIGHT 0

/* The filter's `run`. */
gboolean tessera_objects_run (TesseraJob *job, GError **error);
