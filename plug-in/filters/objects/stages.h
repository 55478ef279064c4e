/* The stages of counting objects that come after the segmentation. */
#pragma once

#include "filters/objects/segmentation.h"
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
  guint32          piece;      /* that it is, unless it was edited */
  gdouble          diameter, part_objects, label, length, total_length, grown_count;
  const gchar     *positive, *edited;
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

/* Why a piece is no object.  It counts for the first that holds. */
typedef enum
{
  TESSERA_TOO_SMALL,
  TESSERA_TOO_LARGE,
  TESSERA_ON_EDGE,
  TESSERA_NOT_ROUND,
  TESSERA_NOT_KEPT,
  TESSERA_REMOVED,
  TESSERA_N_REASONS,
  TESSERA_ACCEPTED = TESSERA_N_REASONS
} TesseraReason;

typedef struct
{
  guint32       count;
  guint32       region; /* its row */
  TesseraReason reason;
} TesseraVerdict;

/* What has been measured.  In all three sets of labels, each is the number of a row from 1, or else
 * 0. */
typedef struct
{
  TesseraRows  *rows; /* which it does not own */
  TesseraLabels labels;
  TesseraLabels grown;      /* zeroed unless they are grown */
  TesseraLabels part;       /* zeroed if there is none */
  gdouble       part_level; /* of its threshold, or NAN */
  GArray       *verdicts;   /* for each piece from 1, and then for each object that was removed */
  gint          min_size;   /* as it was given or chosen */
} TesseraObjects;

static inline TesseraVerdict *
tessera_verdict_on (const TesseraObjects *self, guint32 piece)
{
  return &g_array_index (self->verdicts, TesseraVerdict, piece - 1);
}

/* Such a piece counts as background.  Any other rejected piece does not, and objects do not grow
 * over it. */
static inline gboolean
tessera_piece_is_too_small (const TesseraObjects *self, guint32 piece)
{
  return tessera_verdict_on (self, piece)->reason == TESSERA_TOO_SMALL;
}

void tessera_objects_clear (TesseraObjects *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraObjects, tessera_objects_clear)

/* What all these stages work with. */
typedef struct
{
  TesseraJob                *job;
  const TesseraSegmentation *found;
  TesseraRuler               ruler;
} TesseraCounting;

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
  GArray *edits;           /* TesseraEdit */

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

/* Gives zeroed objects a row for each piece within the limits, with its place and shape, `on_edge`
 * and region.  Their labels have the runs of the pieces.
 */
gboolean tessera_objects_apply_limits (TesseraObjects        *self,
                                       const TesseraCounting *counting,
                                       const TesseraLimits   *limits,
                                       GError               **error);

/* Sets `mean` and `color`.  With `one_by_one`, only each object's bounds are read, which is quicker
 * for a few.
 */
gboolean tessera_objects_take_means (const TesseraObjects  *self,
                                     const TesseraCounting *counting,
                                     gboolean               one_by_one,
                                     GError               **error);

/* Whether the job grows its objects, or takes intensities. */
gboolean tessera_objects_look_around_them (const TesseraJob *job);
/* Grows the objects and takes their intensities.  `claims` has a label for each of the objects'
 * runs: its object's, or the one after the last for a rejected piece that is not background.
 */
gboolean tessera_objects_look_around (TesseraObjects      *self,
                                      TesseraJob          *job,
                                      guint32             *claims,
                                      const TesseraLabels *examined,
                                      GError             **error);

/* Matches among the objects' pixels, and sets `part_count`, `part_percent` and `part_objects`. */
gboolean tessera_objects_find_part (TesseraObjects *self, TesseraJob *job, GError **error);

void tessera_objects_mark_positives (const TesseraObjects *self, const TesseraObjectPlan *plan);
/* Rejects the objects that the plan does not keep. */
void tessera_objects_keep (TesseraObjects *self, const TesseraObjectPlan *plan);
void tessera_objects_put_in_reading_order (TesseraObjects *self);

/* Makes the plan's corrections, and measures again what they change. */
gboolean
tessera_objects_correct (TesseraObjects *self, const TesseraCounting *counting, GError **error);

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

/* Each is the golden angle from the one before, so that neighbours differ. */
TesseraColor tessera_object_get_hue (guint32 number);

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

/* Adds a row for each region to the job's summary. */
void tessera_objects_sum_up (const TesseraObjects *self, const TesseraCounting *counting);
