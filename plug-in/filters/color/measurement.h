/* The table that counting one colour and counting a palette both fill. */
#pragma once

#include "filters/color/match.h"
#include "job/backdrop.h"

/* The settings of both begin with these. */
typedef struct
{
  TesseraCommon        common;
  TesseraMatch         match;
  TesseraScaleSettings scale;
  gchar               *csv, *within;
  gint                 backdrop;
} TesseraMeasuring;

#define TESSERA_MEASURING_MATCH offsetof (TesseraMeasuring, match)
#define TESSERA_MEASURING_SCALE offsetof (TesseraMeasuring, scale)

/* clang-format off */
#define TESSERA_CSV_PARAM                                                  \
  { "csv", TESSERA_PARAM_TABLE_FILE, offsetof (TesseraMeasuring, csv), "", \
    N_ ("CSV file"), N_ ("A file to add the figures to") }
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
} TesseraMeasurement;

/* A job whose plan has no keys takes a census, since it does not know its colours. */
extern const TesseraColumn tessera_measurement_columns[];

/* The start of its declaration. */
#define TESSERA_MEASUREMENT_TABLE "csv", tessera_measurement_columns, sizeof (TesseraMeasurement)

/* Checks the scale and `within`, and plans what both filters have in common. */
gboolean tessera_measurement_plan (TesseraJob *job, GError **error);
/* The `ruler` for the job's rows. */
gboolean tessera_measurement_get_ruler (TesseraJob *job, TesseraRuler *ruler, GError **error);
/* Completes a row that has its colour, count, total, name and level, and adds the row to the job's
 * table of measurements.
 */
void tessera_measurement_add (TesseraJob *job, const TesseraRuler *ruler, TesseraMeasurement *row);
