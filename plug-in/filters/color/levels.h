/* Chooses what a criterion of levels, or with a threshold, matches. */
#pragma once

#include "filters/color/criterion.h"

/* The criterion's `within` and its matcher must be ready. */
gboolean tessera_levels_choose (TesseraCriterion *self, TesseraJob *job, GError **error);

/* The numbers of the pixels that a criterion examines, as its measurer now makes them. */
typedef struct
{
  TesseraHistogram all, border;
  guint64          not_numbers;
} TesseraSurvey;

/* Also tells the measurer where the bins are.  The border is left empty unless it is wanted. */
gboolean tessera_survey_take (TesseraSurvey    *self,
                              TesseraCriterion *criterion,
                              TesseraJob       *job,
                              gboolean          with_border,
                              GError          **error);
void     tessera_survey_clear (TesseraSurvey *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraSurvey, tessera_survey_clear)
