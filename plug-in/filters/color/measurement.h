/* Counts as people read them: percentages, areas and rows of a table. */
#pragma once

#include "job/filter.h"

/* Counting one colour and counting a palette fill the same table. */
extern const gchar *const tessera_measurement_columns[];

gdouble tessera_percent (gdouble count, gdouble total);
/* In square centimetres. */
gdouble tessera_area (const TesseraJob *job, gdouble count);

/* Two decimals, or as many more as keep a part from reading 0% or 100%. */
gchar *tessera_percent_to_text (gdouble count, gdouble total);

/* Adds a row with the figures and the settings that led to them. */
void tessera_measurement_add_row (TesseraJob  *job,
                                  const gchar *color,
                                  gdouble      count,
                                  gdouble      total,
                                  gboolean     census);
