/* Colours to look for, made ready for the kernels that match them. */
#pragma once

#include "filters/color/match.h"
#include "job/grid.h"

/* The classes and the tolerance, ready on the job's device. */
typedef struct
{
  MatchArgs      args;
  TesseraBuffer *classes, *curves;
  TesseraGrid   *known; /* 16 bits for each 8-bit colour, or NULL */
} TesseraMatcher;

/* The class of a colour as the user gave it, to be painted in `paint`. */
Class tessera_matcher_class (const TesseraJob   *job,
                             const TesseraMatch *settings,
                             const TesseraColor *color,
                             const TesseraColor *paint);
/* The least level of alpha that is examined. */
gint tessera_matcher_least_alpha (const TesseraJob *job, const TesseraMatch *settings);

/* `match` stands in for settings->match, and `classes` holds Class. */
void tessera_matcher_init (TesseraMatcher     *self,
                           const TesseraJob   *job,
                           const TesseraMatch *settings,
                           gint                match,
                           const GArray       *classes);
void tessera_matcher_clear (TesseraMatcher *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraMatcher, tessera_matcher_clear)

TesseraLaunch tessera_matcher_launch (const TesseraMatcher *self,
                                      const TesseraBand    *band,
                                      const TesseraKernel  *kernel);

/* Seconds of one core to match the job's pixels against that many classes. */
gdouble tessera_matcher_work (const TesseraJob *job, gint match, guint classes);
