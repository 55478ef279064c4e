/* Puts the rows of finished tasks where they go, counts the files, and tells the listener. */
#pragma once

#include "batch/page-task.h"

/* Its owner sets the batch and the counts, and the rest starts zeroed. */
typedef struct
{
  TesseraBatch       *batch;
  TesseraBatchCounts *counts;

  TesseraNotices told;                   /* the general ones */
  gboolean       some_failed, some_done; /* of the pages of the file that is under way */
  gboolean       has_told_of_other_rows;
} TesseraReport;

/* Tasks come in their order.  An error is one that ends the batch. */
gboolean tessera_report_task (TesseraReport *self, TesseraPageTask *task, GError **error);
void     tessera_report_clear (TesseraReport *self);
