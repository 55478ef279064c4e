#include "files/svg.h"

#include <math.h>
#include <string.h>

#define MM_PER_INCH 25.4
#define FLUSH_BYTES (1 << 16)

static void
append_number (GString *text, const gchar *before, gdouble number, gdouble parts)
{
  gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text, before);
  g_string_append (
      text, g_ascii_formatd (digits, sizeof digits, "%.10g", round (number * parts) / parts));
}

static void
append_color (GString *text, const gchar *attribute, const TesseraColor *color)
{
  g_string_append_printf (text, " %s=\"#", attribute);
  for (gint c = 0; c < 3; c++)
    g_string_append_printf (text, "%02x", (gint) tessera_to_sample (color->rgba[c], 8));
  g_string_append_c (text, '"');
}

static void
append_head (GString *text, const TesseraSvgPage *page)
{
  g_string_append (
      text,
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"");
  append_number (text, " width=\"", page->width * MM_PER_INCH / page->x_ppi, 1e5);
  append_number (text, "mm\" height=\"", page->height * MM_PER_INCH / page->y_ppi, 1e5);
  g_string_append_printf (text, "mm\" viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">\n",
                          page->width, page->height);
  if (page->paper)
    {
      g_string_append_printf (text, "<rect width=\"%d\" height=\"%d\"", page->width, page->height);
      append_color (text, "fill", page->paper);
      g_string_append (text, "/>\n");
    }
  g_string_append (text, "<g fill=\"none\"");
  append_color (text, "stroke", &page->ink);
  append_number (text, " stroke-width=\"", page->line_width, 1e3);
  append_number (text, "\" stroke-opacity=\"", page->opacity, 1e4);
  g_string_append (text, "\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n");
}

static gboolean
flush (GString *text, TesseraOutputFile *file, GError **error)
{
  gboolean success = tessera_output_file_write (file, text->str, text->len, error);

  g_string_truncate (text, 0);
  return success;
}

gboolean
tessera_svg_write (TesseraOutputFile      *file,
                   const TesseraSvgPage   *page,
                   const TesseraPolylines *lines,
                   GError                **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_head (text, page);
  for (guint i = 0; lines->lines && i < lines->lines->len; i++)
    {
      const TesseraPolyline *line   = &g_array_index (lines->lines, TesseraPolyline, i);
      const TesseraPoint    *points = &g_array_index (lines->points, TesseraPoint, line->first);

      g_string_append (text, "<polyline");
      if (! tessera_color_equal (&line->color, &page->ink))
        append_color (text, "stroke", &line->color);
      /* A single point is given twice, or it would not be drawn. */
      for (guint k = 0; k < MAX (line->length, 2); k++)
        {
          append_number (text, k ? " " : " points=\"", points[k % line->length].x, 100);
          append_number (text, ",", points[k % line->length].y, 100);
          if (text->len > FLUSH_BYTES && ! flush (text, file, error))
            return FALSE;
        }
      g_string_append (text, "\"/>\n");
    }
  g_string_append (text, "</g>\n</svg>\n");
  return flush (text, file, error);
}
