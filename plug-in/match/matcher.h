/* A match made ready for a job's device, with its threshold chosen. */
#pragma once

#include "match/classifier.h"
#include "ops/measure.h"

typedef struct TesseraMatcher TesseraMatcher;

struct TesseraMatcher
{
  const TesseraMatch *settings;
  TesseraMatcher     *within; /* only its matches are examined; or NULL */
  TesseraClassifier   matcher;
  TesseraMeasure      measurer;

  /* For levels and thresholds.  The histogram is there if it was needed. */
  TesseraHistogram histogram;
  gdouble          from, to; /* the numbers that match; infinite for an open end */
  gdouble          level;    /* of a threshold; NAN if there is none */
  gint             bin;      /* the last of its lower side */
  gboolean         above;
  gboolean         counted; /* the histogram has given the next two */
  gdouble          count, total;
};

/* Choosing a threshold takes a pass or more.  `within` may be NULL. */
TesseraMatcher *tessera_matcher_new (TesseraJob         *job,
                                     const TesseraMatch *settings,
                                     const TesseraMatch *within,
                                     const TesseraColor *paint,
                                     GError            **error);
void            tessera_matcher_free (TesseraMatcher *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraMatcher, tessera_matcher_free)

/* Such as "luma > 107", for levels and thresholds; otherwise empty. */
gchar *tessera_matcher_describe (const TesseraMatcher *self);

/* The two groups that a threshold parts.  All are NAN if one is empty. */
typedef struct
{
  gdouble others, matches; /* the mean numbers of the pixels that do not match, and that do */
  gdouble separation;      /* the share of the variance that lies between those */
} TesseraSides;

TesseraSides tessera_matcher_get_sides (const TesseraMatcher *self);
/* Gives its histogram and its range to the results, for a dialog. */
void tessera_matcher_hand_over (TesseraMatcher *self, TesseraResults *results);

/* In these two, `self` may be NULL, and then they do nothing. */

/* Adds what it needs to a pass. */
void tessera_matcher_extend (const TesseraMatcher *self, TesseraPass *pass);
/* Makes its matches the mask of the strip's launch.  Uses the scratch buffers. */
void tessera_matcher_examine (const TesseraMatcher *self, TesseraStrip *strip);

/* Paints the matches on `result`, which may be NULL; one channel gets them as a
 * mask.  Sets `count` and `total`.  It is a step that is `share` of what is left.
 */
gboolean tessera_matcher_run (TesseraMatcher       *self,
                              TesseraJob           *job,
                              const TesseraSurface *result,
                              gdouble               share,
                              GError              **error);
