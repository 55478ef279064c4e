/* The table that counting one colour and counting a palette both fill. */
#pragma once

#include "filters/color/match.h"

/* The settings of both begin with these. */
typedef struct
{
  TesseraCommon common;
  TesseraMatch  match;
  gdouble       pixels_per_cm;
  gchar        *csv;
} TesseraMeasuring;

#define TESSERA_MEASURING_MATCH offsetof (TesseraMeasuring, match)

/* clang-format off */
#define TESSERA_SCALE_PARAM                                                                     \
  { "pixels-per-cm", TESSERA_PARAM_DOUBLE, offsetof (TesseraMeasuring, pixels_per_cm), "0",     \
    N_ ("Pi_xels per cm"), N_ ("The scale for areas; 0 takes the image's resolution"), 0, 1e12, \
    .decimals = 4 }

#define TESSERA_CSV_PARAM                                                  \
  { "csv", TESSERA_PARAM_TABLE_FILE, offsetof (TesseraMeasuring, csv), "", \
    N_ ("CSV file"), N_ ("A file to add the figures to") }
/* clang-format on */

/* A row. */
typedef struct
{
  const gchar *color;
  gdouble      count, total, percent;
  gdouble      area; /* in square centimetres */
  gdouble      pixels_per_cm_x, pixels_per_cm_y;
} TesseraMeasurement;

/* A job whose plan has no keys takes a census, since it does not know its colours. */
extern const TesseraColumn tessera_measurement_columns[];

/* Checks the scale, and plans what both filters have in common. */
gboolean tessera_measurement_plan (TesseraJob *job, GError **error);
/* Adds a row to the job's table, and returns it. */
TesseraMeasurement
tessera_measurement_add (TesseraJob *job, const gchar *color, gdouble count, gdouble total);
