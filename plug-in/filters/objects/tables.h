/* The tables of objects: a row for each, and a summary for each picture. */
#pragma once

#include "filters/objects/object.h"

enum
{
  TESSERA_TABLE_OBJECTS,
  TESSERA_TABLE_SUMMARY
};

typedef struct
{
  gdouble      objects, count, total_area, mean_area, median_area;
  gdouble      level, rejected, part_level;
  const gchar *unit, *scale_from;
} TesseraObjectSummary;

extern const TesseraTable tessera_object_tables[];

/* Returns a summary that has only `objects`, `count` and the three areas. */
TesseraObjectSummary
tessera_objects_sum_up (const TesseraObject *objects, guint n, const TesseraRuler *ruler);
