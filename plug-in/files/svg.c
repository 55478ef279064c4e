#include "files/svg.h"

#include <math.h>
#include <string.h>

#define FLUSH_BYTES (1 << 16)

/* Adding 0 turns -0 into 0. */
static void
append_number (GString *text, const gchar *before, gdouble number, gdouble parts)
{
  gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text, before);
  g_string_append (
      text, g_ascii_formatd (digits, sizeof digits, "%.10g", round (number * parts) / parts + 0.0));
}

static void
append_color (GString *text, const gchar *before, const TesseraColor *color)
{
  g_string_append_printf (text, "%s#", before);
  for (gint c = 0; c < 3; c++)
    g_string_append_printf (text, "%02x", (gint) tessera_to_sample (color->rgba[c], 8));
  g_string_append_c (text, '"');
}

/* The page's left, top, width and height in the layer's pixels, each after its own text. */
static void
append_box (GString *text, const TesseraSheet *page, const gchar *const *before)
{
  append_number (text, before[0], -page->corner.x / page->pixel.x, 1e4);
  append_number (text, before[1], -page->corner.y / page->pixel.y, 1e4);
  append_number (text, before[2], page->width / page->pixel.x, 1e4);
  append_number (text, before[3], page->height / page->pixel.y, 1e4);
}

/* A plotter would draw the outline of any shape, so the paper is a filter's flood and no rectangle.
 * Inkscape draws no empty group, and takes the colour of its page instead.
 */
static void
append_paper (GString *text, const TesseraSvgStyle *style)
{
  append_color (text, "<sodipodi:namedview pagecolor=\"", style->paper);
  g_string_append (text, " inkscape:pageopacity=\"1\"/>\n<defs><filter id=\"paper\" "
                         "filterUnits=\"userSpaceOnUse\" color-interpolation-filters=\"sRGB\"");
  append_box (text, &style->page, TESSERA_LIST (" x=\"", "\" y=\"", "\" width=\"", "\" height=\""));
  append_color (text, "\"><feFlood flood-color=\"", style->paper);
  g_string_append (text, "/></filter></defs>\n<g filter=\"url(#paper)\"/>\n");
}

static void
append_head (GString *text, const TesseraSvgStyle *style)
{
  g_string_append (text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<svg xmlns=\"http://www.w3.org/2000/svg\""
                         " xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\""
                         " xmlns:sodipodi=\"http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd\"");
  append_number (text, " width=\"", style->page.width, 1e5);
  append_number (text, "mm\" height=\"", style->page.height, 1e5);
  append_box (text, &style->page, TESSERA_LIST ("mm\" viewBox=\"", " ", " ", " "));
  g_string_append (text, "\" preserveAspectRatio=\"none\">\n");
  if (style->paper)
    append_paper (text, style);
}

/* Layer 0 is a plain group.  Plotters' programs choose a layer by the number that starts its name.
 */
static void
open_group (GString *text, const TesseraSvgStyle *style, const TesseraColor *color, gint layer)
{
  g_string_append (text, "<g");
  if (layer > 0)
    {
      g_string_append_printf (
          text, " id=\"layer%d\" inkscape:groupmode=\"layer\" inkscape:label=\"%d", layer, layer);
      append_color (text, " ", color);
    }
  if (style->fills)
    {
      append_color (text, " fill-rule=\"evenodd\" fill=\"", color);
      g_string_append (text, ">\n");
      return;
    }
  append_color (text, " fill=\"none\" stroke=\"", color);
  append_number (text, " stroke-width=\"", style->line_width, 1e3);
  append_number (text, "\" stroke-opacity=\"", style->opacity, 1e4);
  g_string_append (text, "\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n");
}

static gboolean
flush (GString *text, TesseraOutputFile *file, GError **error)
{
  gboolean success = tessera_output_file_write (file, text->str, text->len, error);

  g_string_truncate (text, 0);
  return success;
}

/* Leaves the attribute with its points open.  A shape's holes must be in its own element, so filled
 * lines of one colour share theirs.
 */
static void
open_element (GString               *text,
              const TesseraSvgStyle *style,
              const TesseraPolyline *line,
              const TesseraColor    *usual,
              gboolean               is_straight)
{
  g_string_append (text, is_straight ? "<polyline" : "<path");
  if (! tessera_color_equal (&line->color, usual))
    append_color (text, style->fills ? " fill=\"" : " stroke=\"", &line->color);
  if (line->width > 0)
    {
      append_number (text, " stroke-width=\"", line->width, 100);
      append_number (text, "\" stroke-opacity=\"", line->opacity, 100);
      g_string_append_c (text, '"');
    }
  g_string_append (text, is_straight ? " points=\"" : " d=\"");
}

static gboolean
append_points (GString                *text,
               TesseraOutputFile      *file,
               const TesseraPolylines *lines,
               const TesseraPolyline  *line,
               GError                **error)
{
  const TesseraPoint *points      = &g_array_index (lines->points, TesseraPoint, line->first);
  gboolean            is_straight = lines->kind == TESSERA_LINES_STRAIGHT;

  /* A single point is given twice, or it would not be drawn. */
  for (guint k = 0; k < MAX (line->length, 2); k++)
    {
      append_number (text,
                     is_straight  ? (k ? " " : "")
                     : k == 0     ? "M"
                     : k % 3 == 1 ? "C"
                                  : " ",
                     points[k % line->length].x, 100);
      append_number (text, ",", points[k % line->length].y, 100);
      if (text->len > FLUSH_BYTES && ! flush (text, file, error))
        return FALSE;
    }
  g_string_append (text, lines->kind == TESSERA_LINES_FILLED ? "Z\n" : "");
  return TRUE;
}

gboolean
tessera_svg_write (TesseraOutputFile      *file,
                   const TesseraSvgStyle  *style,
                   const TesseraPolylines *lines,
                   GError                **error)
{
  g_autoptr (GString) text  = g_string_new (NULL);
  const TesseraColor *color = &style->ink;
  gint                layer = 0;

  append_head (text, style);
  if (! style->has_layers)
    open_group (text, style, color, 0);
  for (guint i = 0; lines->lines && i < lines->lines->len; i++)
    {
      const TesseraPolyline *line = tessera_polylines_get (lines, i);

      if (style->has_layers && (layer == 0 || ! tessera_color_equal (&line->color, color)))
        {
          g_string_append (text, layer > 0 ? "</g>\n" : "");
          open_group (text, style, color = &line->color, ++layer);
        }
      if (! style->fills || i == 0 || ! tessera_color_equal (&line->color, &line[-1].color))
        open_element (text, style, line, color, lines->kind == TESSERA_LINES_STRAIGHT);
      if (! append_points (text, file, lines, line, error))
        return FALSE;
      if (! style->fills || i + 1 == lines->lines->len
          || ! tessera_color_equal (&line->color, &line[1].color))
        g_string_append (text, "\"/>\n");
    }
  g_string_append (text, style->has_layers && layer == 0 ? "</svg>\n" : "</g>\n</svg>\n");
  return flush (text, file, error);
}
