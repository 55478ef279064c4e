#include "base/progress.h"

TesseraProgress *
tessera_progress_begin (TesseraProgress *self, gdouble share)
{
  self->start += self->share;
  self->share = (1 - self->start) * share;
  return self;
}

gboolean
tessera_progress_report (const TesseraProgress *progress, gdouble fraction, GError **error)
{
  if (! progress->func
      || progress->func (progress->start + fraction * progress->share, progress->data))
    return TRUE;
  return tessera_fail_cancelled (error);
}

gboolean
tessera_progress_pass_on (gdouble fraction, gpointer progress)
{
  return tessera_progress_report (progress, fraction, NULL);
}
