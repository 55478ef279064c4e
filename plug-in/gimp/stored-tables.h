/* The tables of a run from the menu.  They stay beside its measurement, for Show Table. */
#pragma once

#include "gimp/version.h"
#include "job/job.h"

/* A longer table would make the XCF file much larger than its picture. */
#define TESSERA_MOST_ROWS_STORED 100000

/* `texts` has the CSV text of each of the filter's tables.  `flags` are the parasites'. */
void tessera_item_store_tables (TesseraHandle item, guint flags, const GPtrArray *texts);
/* Returns as many texts.  One that was not stored is empty. */
GPtrArray *tessera_item_read_tables (TesseraHandle item, const TesseraFilter *filter);
