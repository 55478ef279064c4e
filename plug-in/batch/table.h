/* A batch's CSV file, which knows the pictures that are measured already.
 *
 * A picture counts as measured if the file has rows with its name and with this
 * run's settings.  So one file can collect several colours of the same scans.
 */
#pragma once

#include "batch/inputs.h"
#include "filters/filter.h"

typedef struct TesseraTable TesseraTable;

/* `sample` holds this run's rows for any picture of resolution 0, and is taken
 * over.  The file is created if need be, and refused if it cannot take them.
 */
TesseraTable *tessera_table_open (const gchar         *path,
                                  const TesseraFilter *filter,
                                  const gchar         *layer,
                                  TesseraResults      *sample,
                                  GError             **error);
void          tessera_table_free (TesseraTable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraTable, tessera_table_free)

gboolean tessera_table_has (const TesseraTable *self, const TesseraBatchInput *input);

/* New rows are written at once.  Those that replace others wait for
 * tessera_table_finish (), so that the file never has both, or neither.
 */
gboolean tessera_table_put (TesseraTable            *self,
                            const TesseraBatchInput *input,
                            const TesseraResults    *results,
                            GError                 **error);
gboolean tessera_table_finish (TesseraTable *self, GError **error);
