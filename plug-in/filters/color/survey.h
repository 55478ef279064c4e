/* Takes the histogram of a criterion's numbers. */
#pragma once

#include "filters/color/criterion.h"

/* The numbers of the pixels that a criterion examines, as its measurer now makes them. */
typedef struct
{
  TesseraHistogram all, border;
  guint64          not_numbers;
  gboolean         by_bits; /* its bins are the highest bits of floats */
} TesseraSurvey;

/* Also tells the measurer where the bins are.  The border is left empty unless it is wanted. */
gboolean tessera_survey_take (TesseraSurvey    *self,
                              TesseraCriterion *criterion,
                              TesseraJob       *job,
                              gboolean          with_border,
                              GError          **error);
/* The same in a single pass, and with no border.  Floats are then known only to within a percent.
 */
gboolean tessera_survey_take_roughly (TesseraSurvey    *self,
                                      TesseraCriterion *criterion,
                                      TesseraJob       *job,
                                      GError          **error);
/* The least number that a bin can hold. */
gdouble tessera_survey_get_start (const TesseraSurvey *self, gint bin);
void    tessera_survey_clear (TesseraSurvey *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraSurvey, tessera_survey_clear)
