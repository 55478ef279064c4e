/* The columns that a table declares as shown, with swatches for colours and with its bars. */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "job/job.h"

GtkWidget *tessera_list_new (const TesseraTable *table);
/* `job` made the rows, and says what their colours mean. */
void tessera_list_fill (GtkWidget *list, const TesseraRows *rows, const TesseraJob *job);
