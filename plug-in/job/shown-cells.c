#include "job/shown-cells.h"

#include <math.h>
#include <string.h>

#define DIGITS 4
#define DIGITS_OF_TOTAL 6
/* A double has no more digits to show. */
#define MOST_DECIMALS 20
/* A scale leaves a whole number this far from being one. */
#define ROUNDING 1e-9

static gint
count_decimals (gdouble magnitude, gint digits)
{
  return (gint) CLAMP (digits - 1 - floor (magnitude), 0, MOST_DECIMALS);
}

/* The mean of the logarithms lies among the usual cells, whatever a few outliers are. */
gint
tessera_rows_choose_decimals (const TesseraRows *self, guint column)
{
  gdouble  magnitudes = 0, n = 0;
  gboolean are_whole = TRUE;

  if (self->table->columns[column].type != TESSERA_COLUMN_NUMBER)
    return 0;
  for (guint row = 0; row < self->rows->len; row++)
    {
      gdouble number = tessera_rows_get_number (self, row, column);

      if (! isfinite (number) || number == 0)
        continue;
      are_whole &= fabs (number - round (number)) < ROUNDING * fabs (number);
      magnitudes += log10 (fabs (number));
      n++;
    }
  return are_whole ? 0 : count_decimals (magnitudes / n, DIGITS);
}

static gchar *
show_number (gdouble number, gint decimals)
{
  /* A cell that is far smaller than the others must not read as 0. */
  gint least = number == 0 ? 0 : count_decimals (log10 (fabs (number)), decimals > 0 ? 1 : 0);

  return g_strdup_printf ("%.*f", MAX (decimals, least), number);
}

gchar *
tessera_rows_show (const TesseraRows *self, guint row, guint index, gint decimals)
{
  const TesseraColumn *column = &self->table->columns[index];
  g_autofree gchar    *text   = tessera_rows_get_text (self, row, index);

  if (! *text)
    return g_strdup ("");
  if (column->is_unit)
    return tessera_area_unit_show (text);
  if (column->is_truth)
    return g_strdup (g_ascii_strcasecmp (text, "true") == 0    ? _ ("yes")
                     : g_ascii_strcasecmp (text, "false") == 0 ? _ ("no")
                                                               : text);
  switch (column->type)
    {
    case TESSERA_COLUMN_COLOR:
      return g_strdup (strcmp (text, TESSERA_OTHER) == 0 ? _ ("Other") : text);
    case TESSERA_COLUMN_NUMBER:
      return show_number (g_ascii_strtod (text, NULL), decimals);
    case TESSERA_COLUMN_PERCENT:
      return tessera_percent_show (g_ascii_strtod (text, NULL));
    default:
      return g_steal_pointer (&text);
    }
}

const gchar *
tessera_rows_get_unit (const TesseraRows *self)
{
  const gchar *unit = NULL;

  for (const TesseraColumn *column = self->table->columns; column->name; column++)
    for (guint row = 0; column->is_unit && row < self->rows->len; row++)
      {
        const gchar *own = G_STRUCT_MEMBER (
            const gchar *, self->rows->data + row * self->table->row_size, column->offset);

        if (unit && *own && strcmp (unit, own) != 0)
          return NULL;
        unit = *own ? own : unit;
      }
  return unit;
}

gchar *
tessera_column_show (const TesseraColumn *column, const gchar *unit)
{
  const gchar      *label   = column->label ? _ (column->label) : column->name;
  g_autofree gchar *square  = unit ? tessera_area_unit_show (unit) : NULL;
  const gchar      *units[] = {
         [TESSERA_QUANTITY_PIXELS]  = "px",
         [TESSERA_QUANTITY_DEGREES] = "°",
         [TESSERA_QUANTITY_LENGTH]  = unit ? tessera_length_unit_show (unit) : NULL,
         [TESSERA_QUANTITY_AREA]    = square,
  };

  return units[column->quantity] ? g_strdup_printf ("%s (%s)", label, units[column->quantity])
                                 : g_strdup (label);
}

gchar *
tessera_percent_show (gdouble percent)
{
  gdouble margin   = MIN (percent, 100 - percent);
  gint    decimals = margin > 0 ? MAX ((gint) ceil (-log10 (margin)), 2) : 0;

  return g_strdup_printf ("%.*f%%", decimals, percent);
}

gchar *
tessera_number_show (gdouble number, gint digits)
{
  gint decimals
      = isfinite (number) && number != 0 ? count_decimals (log10 (fabs (number)), digits) : 0;
  gchar *text = g_strdup_printf ("%.*f", decimals, number);
  gchar *last = text + strlen (text) - 1;

  while (decimals > 0 && *last == '0')
    *last-- = '\0';
  if (! g_ascii_isalnum (*last))
    *last = '\0';
  return text;
}

const gchar *
tessera_length_unit_show (const gchar *unit)
{
  return strcmp (unit, "um") == 0 ? "µm" : strcmp (unit, "ha") == 0 ? "m" : unit;
}

gchar *
tessera_area_unit_show (const gchar *unit)
{
  return strcmp (unit, "px") == 0 || strcmp (unit, "ha") == 0
             ? g_strdup (unit)
             : g_strconcat (tessera_length_unit_show (unit), "²", NULL);
}

gchar *
tessera_area_show (gdouble area, const gchar *unit)
{
  g_autofree gchar *square = tessera_area_unit_show (unit);
  g_autofree gchar *number = tessera_number_show (area, DIGITS_OF_TOTAL);

  return g_strjoin (" ", number, square, NULL);
}
