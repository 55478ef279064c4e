/* A match made ready for one source, with its threshold chosen. */
#pragma once

#include "base/notices.h"
#include "match/choice.h"
#include "match/classifier.h"

typedef struct
{
  /* Set by the caller.  Without settings, all pixels match. */
  const TesseraMatch    *settings;
  TesseraSource          source;
  TesseraNotices        *notices;
  gboolean               wants_histogram; /* even if no threshold needs it */
  const TesseraOverview *overview;        /* of the source, if one has been taken */

  /* `settings` become those of the choice, so a matcher must not be moved. */
  const TesseraMatch *asked;
  TesseraMatchChoice  choice;

  TesseraClassifier classifier;
  TesseraMeasure    measure;

  /* For levels and thresholds. */
  TesseraHistogram histogram;
  gdouble          from, to; /* the numbers that match; infinite for an open end */
  gdouble          level;    /* of a threshold; NAN if there is none */
  gint             bin;      /* the last of its lower side */
  gboolean         above;
  gboolean         has_chosen_level; /* it is the choice's */
  gboolean         has_chosen_otsu; /* since the overview saw objects where the histogram did not */
  gdouble          radius;     /* of the typical object, under a local threshold; otherwise 0 */
  gboolean         is_counted; /* the histogram has given the next two */
  gdouble          count, total;
} TesseraMatcher;

/* Choosing a threshold takes a pass or more.  Matches are painted in `paint`, which may be NULL. */
gboolean tessera_matcher_prepare (TesseraMatcher *self, const TesseraColor *paint, GError **error);
void     tessera_matcher_clear (TesseraMatcher *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraMatcher, tessera_matcher_clear)

/* Such as "luma > 107", for levels and thresholds; otherwise empty. */
gchar *tessera_matcher_describe (const TesseraMatcher *self);

/* Adds an option for each setting that was chosen.  With those, a match gives the same again. */
void tessera_matcher_append_choices (const TesseraMatcher *self, GString *options);

/* The two groups that a threshold separates.  All are NAN if one is empty. */
typedef struct
{
  gdouble others, matches; /* the mean numbers of the pixels that do not match, and that do */
  gdouble separation;      /* the share of the variance that lies between those */
} TesseraSides;

TesseraSides tessera_matcher_get_sides (const TesseraMatcher *self);
/* Gives sides to a range of levels that has one open end, as if it were a threshold. */
gboolean tessera_matcher_divide_at_range (TesseraMatcher *self, GError **error);

/* Its source, with only the matches examined.  It reads from `self`. */
TesseraSource tessera_matcher_narrow (const TesseraMatcher *self);

/* Sets `count` and `total`, and paints the matches.  A sink of one channel gets them as a mask. */
gboolean tessera_matcher_run (TesseraMatcher    *self,
                              const TesseraSink *sink,
                              gboolean           dims_unexamined,
                              gdouble            share,
                              GError           **error);
/* For each region, the pixels that match and the examined ones that do not.  `selection` stands in
 * for the source's, which need not be narrowed to the regions.
 */
const guint64 *tessera_matcher_count_regions (const TesseraMatcher *self,
                                              const TesseraRegions *regions,
                                              const TesseraSurface *selection,
                                              GError              **error);
