/* The stages of counting objects that come after their labels. */
#pragma once

#include "job/job.h"
#include "job/row-tests.h"
#include "job/scale.h"
#include "job/table.h"
#include "kernels/labels/label.h"
#include "ops/histogram.h"
#include "ops/intensities.h"
#include "ops/labels.h"
#include "ops/sizes.h"

/* An object, as a row of its table.  Places are in the source's pixels, and sizes in the ruler's
 * unit. */
typedef struct
{
  gdouble          number, count;
  gdouble          x, y, left, top, width, height;
  gdouble          area, perimeter, perimeter_crofton, circularity;
  gdouble          major, minor, angle, feret, min_feret, solidity;
  gdouble          mean;
  const gchar     *color, *on_edge;
  gdouble          part_count, part_percent;
  const gchar     *unit, *scale_from, *region, *chosen;
  guint            region_row; /* that its region has in the summary */
  gdouble          diameter, part_objects, label, length, total_length, grown_count;
  const gchar     *positive;
  TesseraIntensity intensities[]; /* as many as the plan has */
} TesseraObject;

/* Rows are as long as their intensities make them, so they are no array of TesseraObject. */
static inline TesseraObject *
tessera_object_at (const TesseraRows *rows, gsize index)
{
  return (TesseraObject *) (rows->rows->data + index * rows->table->row_size);
}

static inline gboolean
tessera_object_is_positive (const TesseraObject *self)
{
  return g_strcmp0 (self->positive, "true") == 0;
}

/* What has been found.  In all three sets of labels, each is the number of an object, or else 0. */
typedef struct
{
  TesseraRows  *rows;
  TesseraLabels labels;
  TesseraLabels grown;      /* zeroed unless they are grown */
  TesseraLabels part;       /* zeroed if there is none */
  gdouble       part_level; /* of its threshold, or NAN */
} TesseraObjects;

/* The pixels of an object over which an intensity is taken. */
typedef enum
{
  TESSERA_ZONE_GROWN,
  TESSERA_ZONE_INSIDE,
  TESSERA_ZONE_RING
} TesseraZone;

typedef struct
{
  const gchar   *name;
  TesseraZone    zone;
  TesseraChannel channel;
} TesseraIntensityPlan;

enum
{
  TESSERA_TABLE_OBJECTS,
  TESSERA_TABLE_SUMMARY,
  TESSERA_N_OBJECT_TABLES
};

/* The job's plan.data: what the texts among the settings mean. */
typedef struct
{
  GArray *intensities;     /* TesseraIntensityPlan */
  GArray *keep, *positive; /* TesseraRowTest */

  gboolean       has_part;
  TesseraMatch   part;
  TesseraChannel part_channel; /* without a `text`, the part is matched in the source */

  TesseraTable tables[TESSERA_N_OBJECT_TABLES + 1];
  GArray      *columns[TESSERA_N_OBJECT_TABLES];
  GPtrArray   *shown[TESSERA_N_OBJECT_TABLES];
} TesseraObjectPlan;

/* Measures one object after another.  It starts zeroed, but for the first three. */
typedef struct
{
  const TesseraRuler *ruler;
  gboolean            diagonal;     /* an outline goes on where pixels meet at a corner */
  gboolean            may_be_apart; /* an object may be in several pieces */

  gsize                 room; /* for this many runs */
  guint32              *rows, *next;
  struct TesseraCorner *hull;
} TesseraShapeGauge;

/* The runs are those of one object, in raster order.  Sets its centroid, in their coordinates, its
 * `diameter`, and all from `area` to `solidity`; `count` is known already.
 */
void
tessera_shape_measure (TesseraShapeGauge *self, const Run *runs, guint32 n, TesseraObject *object);
void tessera_shape_gauge_clear (TesseraShapeGauge *self);
/* Of the disc that is as large as so many pixels. */
gdouble tessera_shape_get_diameter (const TesseraRuler *ruler, gdouble count);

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
  TESSERA_NOT_KEPT,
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
  const GArray         *values;      /* of the pieces, if they are a label map's; or NULL */
  gboolean              wants_lengths, wants_claims;

  gint             rejected[TESSERA_N_REASONS];
  gint            *rejected_in; /* each region */
  gint             specks;      /* those of the too small that nobody would take for objects */
  TesseraHistogram sizes;       /* of all pieces */
  /* For each run, its object's number.  A rejected piece that is not too small still holds its
   * ground, and has the number after the last.
   */
  guint32 *claims;
} TesseraScreening;

void tessera_screening_clear (TesseraScreening *self);

/* Adds a row for each object, with its place and shape, `on_edge` and region.  The labels become
 * their numbers, and 0 for what is rejected.
 */
gboolean
tessera_objects_apply_limits (TesseraObjects *self, TesseraScreening *screening, GError **error);

/* Sets `mean` and `color`. */
gboolean tessera_objects_take_means (const TesseraObjects *self,
                                     const TesseraSource  *source,
                                     gint                  measure,
                                     GError              **error);

/* Grows the objects if `distance` is not 0, and takes the plan's intensities.  `examined` has the
 * pixels that they may grow over, and that may be background.
 */
gboolean tessera_objects_look_around (TesseraObjects         *self,
                                      TesseraJob             *job,
                                      const TesseraScreening *screening,
                                      const TesseraLabels    *examined,
                                      gint                    distance,
                                      GError                **error);

/* Matches among the objects' pixels, and sets `part_count`, `part_percent` and `part_objects`. */
gboolean tessera_objects_find_part (TesseraObjects *self,
                                    TesseraJob     *job,
                                    gboolean        diagonal,
                                    GError        **error);

/* Sets `positive`, and then rejects the objects that the plan does not keep. */
void tessera_objects_apply_tests (TesseraObjects          *self,
                                  const TesseraObjectPlan *plan,
                                  TesseraScreening        *screening);
void tessera_objects_put_in_reading_order (TesseraObjects *self);

typedef enum
{
  TESSERA_DRAW_OUTLINES,
  TESSERA_DRAW_COLORS,
  TESSERA_DRAW_MASK
} TesseraObjectOutput;

typedef struct
{
  gint         output, backdrop;
  TesseraColor highlight, positive_color;
  gboolean     numbers;
} TesseraObjectStyle;

gboolean tessera_objects_draw (const TesseraObjects     *self,
                               TesseraJob               *job,
                               const TesseraSource      *source,
                               const TesseraObjectStyle *style,
                               GError                  **error);

typedef struct
{
  gdouble      objects, count, total_area, mean_area, median_area;
  gdouble      level, rejected, part_level;
  const gchar *unit, *scale_from, *region, *chosen;
  gdouble      sd_area, d10, d50, d90, positive, positive_percent;
} TesseraObjectSummary;

extern const TesseraTable tessera_object_tables[];

/* Adds a row for each region to the job's summary.  They take the rest from `like`. */
void tessera_objects_sum_up (const TesseraObjects       *self,
                             TesseraJob                 *job,
                             const TesseraScreening     *screening,
                             const TesseraObjectSummary *like);
