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
  gchar                *intensity, *keep, *positive;
  gint                  grow, order;
  gboolean              skeleton;
  gchar                *edits;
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
  gint    positive; /* -1 if nothing was asked */
} TesseraObjectReturns;

#define TESSERA_CONNECTIVITY_EIGHT 0
#define TESSERA_ORDER_READING 1

/* For the filter's `plan`: makes the job's TesseraObjectPlan, and its tables. */
gboolean tessera_objects_plan_measures (TesseraJob *job, GError **error);
void tessera_objects_plan_tables (TesseraObjectPlan *plan, const TesseraObjectSettings *settings);

/* The filter's `run`. */
gboolean tessera_objects_run (TesseraJob *job, GError **error);
/* The end of that: gives the job its summary, return values and notices. */
void tessera_objects_report (const TesseraObjects *self, const TesseraCounting *counting);
