/* Finds a page's rows in a table: those that were made, or may have been, with this run's settings.
 *
 * One table can collect several measurements of the same pictures, and may have been sorted,
 * filtered and saved by a spreadsheet.
 */
#pragma once

#include "files/record.h"
#include "files/tables/table-file.h"
#include "job/job.h"

typedef struct TesseraRowIndex TesseraRowIndex;

/* `prototype` is planned with this run's settings, and `record` is any record with those settings.
 * All the arguments outlive the index.
 */
TesseraRowIndex *tessera_row_index_new (const TesseraTableFile *file,
                                        const TesseraJob       *prototype,
                                        const gchar            *layer,
                                        const gchar            *record);
void             tessera_row_index_free (TesseraRowIndex *self);

/* Takes in the rows that are new since the last call.  The file has just been read. */
void tessera_row_index_update (TesseraRowIndex *self);

/* A page, and the record that its rows should have. */
typedef struct
{
  const gchar *path;
  guint        page;
  const gchar *record;
} TesseraRowQuery;

typedef struct
{
  gsize    start;      /* in the file's contents */
  gboolean is_sure;    /* it names this run's settings, and does not merely lack others */
  gboolean has_record; /* the wanted one */
} TesseraOldRow;

/* Adds the page's TesseraOldRow to `rows`, which may be NULL, in the file's order. */
TesseraStanding
tessera_row_index_find (const TesseraRowIndex *self, const TesseraRowQuery *query, GArray *rows);
/* Whether the page has rows that were made with other settings. */
gboolean tessera_row_index_has_others (const TesseraRowIndex *self, const TesseraRowQuery *query);
/* Whether the page's row here is there, and says that it has no rows in the `other` table. */
gboolean tessera_row_index_counts_none (const TesseraRowIndex *self,
                                        const TesseraRowQuery *query,
                                        const TesseraTable    *other);

/* What an old row is paired with, if not with the new row of that index. */
enum
{
  TESSERA_PAIR_FOREIGN = -2, /* it turns out to be of another measurement */
  TESSERA_PAIR_NONE    = -1
};

typedef struct
{
  GArray   *old;      /* TesseraOldRow */
  gint     *partners; /* for each of those */
  gboolean *unpaired; /* for each new row */
  guint     n_unpaired;
  gboolean  agree; /* each old row of this measurement has the figures of its partner */
} TesseraPairs;

/* Takes ownership of `old`.  `keys` are as in a plan, or NULL.  Rows are paired by their figures,
 * and the rest by their first cells.
 */
TesseraPairs tessera_pairs_find (const TesseraTableFile *file,
                                 GArray                 *old,
                                 const TesseraRows      *rows,
                                 const GPtrArray        *keys);
void         tessera_pairs_clear (TesseraPairs *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraPairs, tessera_pairs_clear)
