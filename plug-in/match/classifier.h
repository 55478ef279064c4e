/* Colours to look for, made ready for the kernels that match them. */
#pragma once

#include "match/match.h"
#include "ops/plane.h"

/* The classes and the tolerance, ready on the job's device. */
typedef struct
{
  MatchArgs      args;
  TesseraBuffer *classes, *curves;
  TesseraPlane  *known; /* 16 bits for each 8-bit colour, or NULL */
} TesseraClassifier;

/* The class of a colour as the user gave it, to be painted in `paint`. */
Class tessera_classifier_class (const TesseraJob   *job,
                                const TesseraMatch *settings,
                                const TesseraColor *color,
                                const TesseraColor *paint);
/* The least level of alpha that is examined. */
gint tessera_classifier_least_alpha (const TesseraJob *job, const TesseraMatch *settings);

/* `match` stands in for settings->match, and `classes` holds Class. */
void tessera_classifier_init (TesseraClassifier  *self,
                              const TesseraJob   *job,
                              const TesseraMatch *settings,
                              gint                match,
                              const GArray       *classes);
void tessera_classifier_clear (TesseraClassifier *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraClassifier, tessera_classifier_clear)

TesseraLaunch tessera_classifier_launch (const TesseraClassifier *self,
                                         const TesseraStrip      *strip,
                                         const TesseraKernel     *kernel);

/* Seconds of one core to match the job's pixels against that many classes. */
gdouble tessera_classifier_work (const TesseraJob *job, gint match, guint classes);
