/* A table's rows as a model for a tree view.  A cell is put into words only when it is drawn, so
 * that a long table costs little more than a short one.
 */
#pragma once

#include "gimp/dialog/toolkit.h"
#include "job/job.h"

/* A tree view takes memory and time for each row, even if it never draws it. */
#define TESSERA_MOST_ROWS_LISTED 100000

/* For each listed column, the model has a swatch and a text.  The bar comes last. */
#define TESSERA_SWATCH_AT(listed) (2 * (listed))
#define TESSERA_TEXT_AT(listed) (2 * (listed) + 1)

typedef struct
{
  guint column;
  gint  decimals;
} TesseraListedColumn;

/* Its owner changes it only while no view has the model. */
typedef struct
{
  const TesseraRows *rows;
  GArray            *order;          /* of the rows' indices */
  GArray            *columns;        /* TesseraListedColumn */
  gboolean           has_own_colors; /* they are in this encoding, and not sRGB */
  TesseraEncoding    encoding;
} TesseraListing;

GtkTreeModel *tessera_list_model_new (const TesseraListing *listing);
