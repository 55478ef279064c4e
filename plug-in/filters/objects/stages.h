/* The stages of counting objects that come after their labels. */
#pragma once

#include "job/job.h"
#include "job/scale.h"
#include "job/table.h"
#include "kernels/labels/label.h"
#include "ops/histogram.h"
#include "ops/labels.h"
#include "ops/sizes.h"

/* An object, as a row of its table.  Places are in the source's pixels, and sizes in the ruler's
 * unit. */
typedef struct
{
  gdouble      number, count;
  gdouble      x, y, left, top, width, height;
  gdouble      area, perimeter, perimeter_crofton, circularity;
  gdouble      major, minor, angle, feret, min_feret, solidity;
  gdouble      mean;
  const gchar *color, *on_edge;
  gdouble      part_count, part_percent;
  const gchar *unit, *scale_from, *region, *chosen;
  guint        region_row; /* that its region has in the summary */
} TesseraObject;

/* Measures one object after another.  It starts zeroed, but for the first two. */
typedef struct
{
  const TesseraRuler *ruler;
  gboolean            diagonal; /* an outline goes on where pixels meet at a corner */

  gsize                 room; /* for this many runs */
  guint32              *rows, *next;
  struct TesseraCorner *hull;
} TesseraShapeGauge;

/* The runs are those of one connected object, in raster order.  Sets its centroid, in
 * their coordinates, and all from `area` to `solidity`; `count` is known already.
 */
void
tessera_shape_measure (TesseraShapeGauge *self, const Run *runs, guint32 n, TesseraObject *object);
void tessera_shape_gauge_clear (TesseraShapeGauge *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraShapeGauge, tessera_shape_gauge_clear)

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
  TesseraLimits         limits; /* a `min_size` that is "auto" gets chosen */
  const TesseraRuler   *ruler;
  gboolean              diagonal;
  const TesseraRegions *regions;
  const TesseraSurface *inside;      /* what it leaves out is an edge too; may be NULL */
  gboolean              is_in_dish;  /* slivers along that edge are its rim */
  gdouble               least_clear; /* as for tessera_sizes_find_minimum () */

  gint             rejected[TESSERA_N_REASONS];
  gint            *rejected_in; /* each region */
  gint             specks;      /* those of the too small that nobody would take for objects */
  TesseraHistogram sizes;       /* of all pieces */
} TesseraScreening;

void tessera_screening_clear (TesseraScreening *self);

/* Fills `objects` with TesseraObject that have their places and shapes, `on_edge` and regions.  The
 * labels become their numbers, and 0 for what is rejected.
 */
gboolean tessera_objects_apply_limits (TesseraScreening *self,
                                       TesseraLabels    *labels,
                                       GArray           *objects,
                                       GError          **error);

/* Sets `mean` and `color`, whose text is kept in `texts`. */
gboolean tessera_objects_take_means (const TesseraSource *source,
                                     const TesseraLabels *labels,
                                     gint                 measure,
                                     TesseraObject       *objects,
                                     GStringChunk        *texts,
                                     GError             **error);

typedef struct
{
  TesseraLabels runs;  /* of its pixels, which have no labels */
  gdouble       level; /* of its threshold, or NAN */
} TesseraPart;

/* Matches among the objects' pixels, and sets `part_count` and `part_percent`. */
gboolean tessera_objects_find_part (TesseraJob          *job,
                                    const TesseraLabels *labels,
                                    const TesseraMatch  *match,
                                    TesseraObject       *objects,
                                    TesseraPart         *part,
                                    GError             **error);

typedef enum
{
  TESSERA_DRAW_OUTLINES,
  TESSERA_DRAW_COLORS,
  TESSERA_DRAW_MASK
} TesseraObjectOutput;

typedef struct
{
  gint         output, backdrop;
  TesseraColor highlight;
  gboolean     numbers;
} TesseraObjectStyle;

/* `part` has the runs of the objects' parts, or none. */
gboolean tessera_objects_draw (TesseraJob               *job,
                               const TesseraSource      *source,
                               const TesseraObjectStyle *style,
                               const TesseraLabels      *labels,
                               const TesseraObject      *objects,
                               const TesseraLabels      *part,
                               GError                  **error);

enum
{
  TESSERA_TABLE_OBJECTS,
  TESSERA_TABLE_SUMMARY
};

typedef struct
{
  gdouble      objects, count, total_area, mean_area, median_area;
  gdouble      level, rejected, part_level;
  const gchar *unit, *scale_from, *region, *chosen;
} TesseraObjectSummary;

extern const TesseraTable tessera_object_tables[];

/* Adds a row for each region to the job's summary.  They take the rest from `like`. */
void tessera_objects_sum_up (TesseraJob                 *job,
                             const GArray               *objects,
                             const TesseraScreening     *screening,
                             const TesseraObjectSummary *like);
