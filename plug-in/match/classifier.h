/* Colours to look for, made ready for the kernels that match them. */
#pragma once

#include "match/match.h"
#include "ops/plane.h"
#include "ops/regions.h"

/* The classes and the tolerance, ready on the source's device. */
typedef struct
{
  MatchArgs      args;
  TesseraBuffer *classes, *curves;
  TesseraPlane  *known; /* 16 bits for each 8-bit colour, or NULL */
} TesseraClassifier;

/* The class of a colour as the user gave it, to be painted in `paint`. */
Class tessera_classifier_class (const TesseraSource *source,
                                const TesseraMatch  *settings,
                                const TesseraColor  *color,
                                const TesseraColor  *paint);
/* The least level of alpha that is examined. */
gint tessera_classifier_least_alpha (const TesseraSource *source, const TesseraMatch *settings);

/* `match` stands in for settings->match, and `classes` is a zero-terminated array of Class. */
void tessera_classifier_init (TesseraClassifier   *self,
                              const TesseraSource *source,
                              const TesseraMatch  *settings,
                              gint                 match,
                              const GArray        *classes);
/* Gives a launch the buffers that matching needs. */
void tessera_classifier_bind (const TesseraClassifier *self,
                              const TesseraBuffer     *buffers[N_BUFFERS]);

/* Gives a pass the regions, and so many counts for each, which it returns.  `args` must last as
 * long as the pass.
 */
TesseraBuffer *tessera_regions_bind (const TesseraRegions *regions,
                                     TesseraDevice        *device,
                                     guint                 counts,
                                     RegionArgs           *args,
                                     TesseraPass          *pass);

/* Seconds of one core to match the source's pixels against that many classes. */
gdouble tessera_classifier_work (const TesseraSource *source, gint match, guint classes);
