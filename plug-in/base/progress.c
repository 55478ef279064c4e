#include "base/progress.h"

gboolean
tessera_progress_report (const TesseraProgress *progress, gdouble fraction, GError **error)
{
  if (! progress->func
      || progress->func (progress->start + fraction * progress->share, progress->data))
    return TRUE;
  return tessera_fail_cancelled (error);
}
