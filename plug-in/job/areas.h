/* The table that counting one colour and counting a palette both fill. */
#pragma once

#include "job/job.h"

/* The settings of both begin with these. */
typedef struct
{
  TesseraCommon         common;
  TesseraMatch          match;
  TesseraScaleSettings  scale;
  gchar                *csv, *within;
  gint                  backdrop;
  TesseraRegionSettings regions;
} TesseraAreaSettings;

#define TESSERA_AREA_MATCH offsetof (TesseraAreaSettings, match)
#define TESSERA_AREA_REGIONS offsetof (TesseraAreaSettings, regions)
#define TESSERA_AREA_SCALE offsetof (TesseraAreaSettings, scale)

/* clang-format off */
#define TESSERA_CSV_PARAM                                                  \
  { "csv", TESSERA_PARAM_TABLE_FILE, offsetof (TesseraAreaSettings, csv), "", \
    N_ ("CSV file"), N_ ("The CSV file to which the measurements are added") }
/* clang-format on */

/* A row. */
typedef struct
{
  const gchar *color;
  gdouble      count, total, percent;
  gdouble      area_cm2, pixels_per_cm_x, pixels_per_cm_y;
  const gchar *name;
  gdouble      area;
  const gchar *unit, *scale_from;
  gdouble      level; /* of a threshold, or NAN */
  const gchar *region, *chosen;
} TesseraAreaRow;

/* A job whose plan has no keys takes a census, since it does not know its colours. */
extern const TesseraColumn tessera_areas_columns[];

/* The start of its declaration. */
#define TESSERA_AREA_TABLE "csv", tessera_areas_columns, sizeof (TesseraAreaRow)

/* Checks the scale and `within`, and plans what both filters have in common. */
gboolean tessera_areas_plan (TesseraJob *job, GError **error);
/* Finds the `ruler` for the job's rows, opens its regions, and prepares the match that the counting
 * is `within`.  `match` is as for tessera_job_open_regions ().
 */
gboolean tessera_areas_begin (TesseraJob         *job,
                              const TesseraMatch *match,
                              TesseraRuler       *ruler,
                              TesseraMatcher     *within,
                              GError            **error);
/* Completes a row that has its colour, count, total, name, level and region. */
void tessera_areas_complete (const TesseraRuler *ruler, TesseraAreaRow *row);
/* The same, and adds the row to the job's table of areas. */
void tessera_areas_add (TesseraJob *job, const TesseraRuler *ruler, TesseraAreaRow *row);

/* Opens the regions, and prepares the match that the option `within` gives.  With such a match, no
 * dish is looked for.
 */
gboolean tessera_job_open_within (TesseraJob         *job,
                                  TesseraSource      *source,
                                  const TesseraMatch *match,
                                  TesseraMatcher     *within,
                                  GError            **error);
