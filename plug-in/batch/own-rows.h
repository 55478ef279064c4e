/* Which rows of a table are this run's: those that it would write again.
 *
 * One table can collect several measurements of the same pictures, and may have
 * been sorted, filtered and saved by a spreadsheet.
 */
#pragma once

#include "job/job.h"

typedef struct TesseraOwnRows TesseraOwnRows;

/* A row's place in the text. */
typedef struct
{
  gsize start, end;
} TesseraSpan;

/* By their starts. */
gint tessera_span_compare (gconstpointer a, gconstpointer b);

/* `prototype` is planned with this run's settings, and outlives it, as `layer` does. */
TesseraOwnRows *
tessera_own_rows_new (const TesseraTable *table, const TesseraJob *prototype, const gchar *layer);
void tessera_own_rows_free (TesseraOwnRows *self);

/* Takes in the rows of `text` from `start` on. */
void
tessera_own_rows_read (TesseraOwnRows *self, const gchar *text, gsize start, gboolean is_format_1);
void tessera_own_rows_forget (TesseraOwnRows *self);

/* The TesseraSpan of a page's rows, in their order.  With `replacement`, only
 * those that may give way to it.
 */
GArray *tessera_own_rows_find (const TesseraOwnRows *self,
                               const gchar          *file,
                               guint                 page,
                               const TesseraRows    *replacement);
/* Whether the page's row here says that it has no rows in the `other` table. */
gboolean tessera_own_rows_count_none (const TesseraOwnRows *self,
                                      const gchar          *file,
                                      guint                 page,
                                      const TesseraTable   *other);
