/* Figures and headings as people read them: rounded, with their units, and in the user's language.
 */
#pragma once

#include "job/table.h"

/* How many decimals give the usual cell of a column four digits.  Whole numbers get none. */
gint   tessera_rows_choose_decimals (const TesseraRows *self, guint column);
gchar *tessera_rows_show (const TesseraRows *self, guint row, guint column, gint decimals);

/* The unit that all rows name, or NULL. */
const gchar *tessera_rows_get_unit (const TesseraRows *self);
/* Its label, and its unit.  `unit` is that of the rows, or NULL. */
gchar *tessera_column_show (const TesseraColumn *column, const gchar *unit);

/* Two decimals, or as many more as keep a part from reading 0% or 100%. */
gchar *tessera_percent_show (gdouble percent);
/* With at least that many digits, and never with an exponent. */
gchar *tessera_number_show (gdouble number, gint digits);

/* `unit` is as a table names it.  Beside hectares, lengths are in metres. */
const gchar *tessera_length_unit_show (const gchar *unit);
gchar       *tessera_area_unit_show (const gchar *unit);
gchar       *tessera_area_show (gdouble area, const gchar *unit);
