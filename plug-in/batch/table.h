/* One of a batch's CSV files, which knows the pages that are measured already. */
#pragma once

#include "batch/row-index.h"

typedef struct TesseraBatchTable TesseraBatchTable;

/* `file` has its first three members set.  The other arguments are as for tessera_row_index_new ().
 */
TesseraBatchTable *tessera_batch_table_new (const TesseraTableFile *file,
                                            const TesseraJob       *prototype,
                                            const gchar            *layer,
                                            const gchar            *record);
void               tessera_batch_table_free (TesseraBatchTable *self);

/* Fails if the file could not take the table's rows, and changes nothing. */
gboolean tessera_batch_table_check (TesseraBatchTable *self, GError **error);
/* Takes in what other processes have added.  Creates the file if need be. */
gboolean tessera_batch_table_update (TesseraBatchTable *self, GError **error);

const TesseraRowIndex *tessera_batch_table_get_index (const TesseraBatchTable *self);
/* Whether the page's rows in the file have the figures of these.  `missing` gets how many it lacks.
 */
gboolean tessera_batch_table_agrees (const TesseraBatchTable *self,
                                     const TesseraRowQuery   *query,
                                     const TesseraRows       *rows,
                                     guint                   *missing);

/* Takes ownership of the rows.  New ones are written at once, unless another process has just done
 * so. Those that change rows of the file wait for tessera_batch_table_finish (), which writes it
 * anew just once.
 */
gboolean tessera_batch_table_put (TesseraBatchTable     *self,
                                  const TesseraRowQuery *query,
                                  TesseraRows           *rows,
                                  const gchar           *notes,
                                  gboolean               overwrite,
                                  GError               **error);
gboolean tessera_batch_table_finish (TesseraBatchTable *self, GError **error);
