/* Measures the pieces, and keeps those within the limits as objects. */
#pragma once

#include "filters/objects/object.h"
#include "ops/labels.h"

/* Their rows then take about two gigabytes. */
#define TESSERA_MOST_OBJECTS 5000000

typedef struct
{
  gint     min_size, max_size;
  gdouble  min_circularity;
  gboolean exclude_edge;
} TesseraLimits;

/* Why a piece is no object.  It counts for the first that holds. */
typedef enum
{
  TESSERA_TOO_SMALL,
  TESSERA_TOO_LARGE,
  TESSERA_ON_EDGE,
  TESSERA_NOT_ROUND,
  TESSERA_N_REASONS
} TesseraReason;

typedef struct
{
  const TesseraLimits *limits;
  const TesseraRuler  *ruler;
  gboolean             diagonal;

  gint             rejected[TESSERA_N_REASONS];
  gint             specks; /* those of the too small that nobody would take for objects */
  TesseraHistogram sizes;  /* of all pieces */
} TesseraScreening;

/* Fills `objects` with TesseraObject that have their places and shapes, and `on_edge`.  The
 * labels become their numbers, and 0 for what is rejected.
 */
gboolean tessera_objects_apply_limits (TesseraScreening *self,
                                       TesseraLabels    *labels,
                                       GArray           *objects,
                                       GError          **error);
