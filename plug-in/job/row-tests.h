/* Conditions on the cells of a table's rows, such as area>=20. */
#pragma once

#include "job/table.h"
#include "ops/histogram.h"

/* A comparison holds for a cell that stands in one of these ways to its value. */
typedef enum
{
  TESSERA_BELOW = 1,
  TESSERA_EQUAL = 2,
  TESSERA_ABOVE = 4
} TesseraRelations;

typedef struct
{
  guint   column;
  guint   relations;
  gchar  *value;
  gdouble number; /* that is, or NAN */
} TesseraRowTest;

/* Returns the TesseraRowTest, of which an empty text has none. */
GArray *tessera_row_tests_parse (const gchar *text, const TesseraTable *table, GError **error);
/* Whether all hold.  None holds for an empty cell of a column of numbers. */
gboolean tessera_row_tests_hold (const GArray *tests, const TesseraRows *rows, guint row);

/* Returns a GStrv with the column, the sign and the value of each, whether or not they make sense.
 */
GPtrArray *tessera_row_tests_split (const gchar *text);
/* Adds one to a text. */
void tessera_row_tests_append (GString     *text,
                               const gchar *column,
                               const gchar *sign,
                               const gchar *value);

/* The numbers that the tests let pass in one column; infinite for an open end. */
void tessera_row_tests_get_range (const GArray *tests, guint column, gdouble *from, gdouble *to);
/* The text with that range in the place of what it has said of the column. */
gchar *
tessera_row_tests_set_range (const gchar *text, const gchar *column, gdouble from, gdouble to);

/* Of a column of numbers. */
TesseraHistogram tessera_rows_take_histogram (const TesseraRows *rows, guint column);
