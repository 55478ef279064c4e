#include "ops/overlay.h"

#include <math.h>
#include <string.h>

#include "ops/stencil.h"

/* A glyph is a line through points of a grid, which are given as pairs of figures: x, then y. */
#define GRID_WIDTH 4
#define GRID_HEIGHT 8
#define GRID_ADVANCE 6.4

static const gchar        characters[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ.-";
static const gchar *const strokes[]    = {
     "10 30 41 47 38 18 07 01 10",
     "02 20 28 08 48",
     "01 10 30 41 43 08 48",
     "01 10 30 41 43 34 24 34 45 47 38 18 07",
     "38 30 06 46",
     "40 00 03 33 44 47 38 18 07",
     "30 20 02 07 18 38 47 44 33 13 04",
     "00 40 18",
     "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
     "18 28 46 41 30 10 01 04 15 35 44",
     "08 02 20 42 48 45 05",
     "08 00 30 41 43 34 04 34 45 47 38 08",
     "41 30 10 01 07 18 38 47",
     "08 00 20 42 46 28 08",
     "40 00 04 34 04 08 48",
     "40 00 04 34 04 08",
     "41 30 10 01 07 18 38 47 44 24",
     "00 08 04 44 40 48",
     "10 30 20 28 18 38",
     "40 47 38 18 07 06",
     "00 08 05 40 14 48",
     "00 08 48",
     "08 00 24 40 48",
     "08 00 48 40",
     "10 30 41 47 38 18 07 01 10",
     "08 00 30 41 43 34 04",
     "38 18 07 01 10 30 41 47 38 26 48",
     "08 00 30 41 43 34 04 24 48",
     "41 30 10 01 03 14 34 45 47 38 18 07",
     "00 40 20 28",
     "00 07 18 38 47 40",
     "00 28 40",
     "00 18 24 38 40",
     "00 48 24 40 08",
     "00 24 40 24 28",
     "00 40 08 48",
     "27 28",
     "14 34",
};

#define TEXT_MARKS (TESSERA_OVERLAY_MARKS - TESSERA_OVERLAY_COLORS)
/* The first of those fade the rim in, and the rest lighten it. */
#define RIM_MARKS 8
#define RIM_OPACITY 0.85

/* One character at one height.  0 is no mark, and 1 the first. */
typedef struct
{
  gint   width, height, advance;
  guint8 marks[];
} Glyph;

/* In steps of the grid. */
static gdouble
distance_to_stroke (const gchar *points, gdouble x, gdouble y)
{
  gdouble nearest = INFINITY;

  for (; points[2]; points += 3)
    {
      gdouble px = x - (points[0] - '0'), py = y - (points[1] - '0');
      gdouble dx = points[3] - points[0], dy = points[4] - points[1];
      gdouble along = CLAMP ((px * dx + py * dy) / (dx * dx + dy * dy), 0, 1);

      px -= along * dx;
      py -= along * dy;
      nearest = fmin (nearest, px * px + py * py);
    }
  return sqrt (nearest);
}

/* From the middle of a stroke to its edge, and to that of its rim. */
static gdouble
stroke_of (gint height)
{
  return fmax (height / 13.0, 0.55);
}

static gdouble
rim_of (gint height)
{
  return stroke_of (height) + fmax (height / 14.0, 1);
}

static Glyph *
glyph_new (const gchar *points, gint height)
{
  gdouble step   = (height - 1.0) / GRID_HEIGHT;
  gdouble stroke = stroke_of (height), rim = rim_of (height);
  gint    margin = (gint) ceil (rim), width = (gint) ceil (GRID_WIDTH * step) + 1 + 2 * margin;
  Glyph  *self = g_malloc (sizeof *self + (gsize) width * (height + 2 * margin));
  guint8 *mark = self->marks;

  *self = (Glyph){ width, height + 2 * margin, (gint) ceil (GRID_ADVANCE * step) };
  for (gint y = -margin; y < height + margin; y++)
    for (gint x = -margin; x < width - margin; x++)
      {
        gdouble distance = distance_to_stroke (points, x / step, y / step) * step - 0.5;

        *mark++ = (guint8) (lround (CLAMP (rim - distance, 0, 1) * RIM_MARKS)
                            + lround (CLAMP (stroke - distance, 0, 1) * (TEXT_MARKS - RIM_MARKS)));
      }
  return self;
}

gboolean
tessera_overlay_init (TesseraOverlay *self, const TesseraRect *area, GError **error)
{
  self->glyphs = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->marks  = tessera_bitmap_new (area, (TesseraFormat){ 8, 1 }, error);
  return self->marks != NULL;
}

void
tessera_overlay_clear (TesseraOverlay *self)
{
  g_clear_pointer (&self->glyphs, g_hash_table_unref);
  g_clear_pointer (&self->marks, tessera_bitmap_free);
}

/* What has no glyph is left blank. */
static const Glyph *
get_glyph (TesseraOverlay *self, gchar character, gint height)
{
  const gchar *known = strchr (characters, g_ascii_toupper (character));
  gpointer     key   = GINT_TO_POINTER (height << 8 | (guint8) character);
  Glyph       *glyph = g_hash_table_lookup (self->glyphs, key);

  if (! glyph)
    g_hash_table_insert (self->glyphs, key,
                         glyph = glyph_new (known ? strokes[known - characters] : "00", height));
  return glyph;
}

static guint8 *
mark_at (const TesseraOverlay *self, gint x, gint y)
{
  const TesseraRect *bounds = &self->marks->surface.bounds;

  return self->marks->pixels + (y - bounds->y) * self->marks->stride + (x - bounds->x);
}

TesseraRect
tessera_overlay_place_text (TesseraOverlay *self,
                            const gchar    *text,
                            gint            height,
                            gdouble         x,
                            gdouble         y)
{
  const Glyph *glyph = get_glyph (self, '0', height);
  gint         width = glyph->width + ((gint) strlen (text) - 1) * glyph->advance;

  return (TesseraRect){ (gint) round (x - width / 2.0), (gint) round (y - glyph->height / 2.0),
                        width, glyph->height };
}

gboolean
tessera_overlay_has_room (const TesseraOverlay *self,
                          const TesseraRect    *place,
                          gint                  height,
                          guint8                least)
{
  gint        rim = (gint) ceil (rim_of (height));
  TesseraRect drawn
      = { place->x + rim, place->y + rim, place->width - 2 * rim, place->height - 2 * rim };
  TesseraRect inside = tessera_rect_intersect (&drawn, &self->marks->surface.bounds);

  if (inside.width < drawn.width || inside.height < drawn.height)
    return FALSE;
  for (gint y = inside.y; y < inside.y + inside.height; y++)
    for (gint x = inside.x; x < inside.x + inside.width; x++)
      if (*mark_at (self, x, y) >= least)
        return FALSE;
  return TRUE;
}

void
tessera_overlay_write_text (TesseraOverlay    *self,
                            const gchar       *text,
                            gint               height,
                            const TesseraRect *place)
{
  for (gint i = 0; text[i]; i++)
    {
      const Glyph *glyph = get_glyph (self, text[i], height);
      TesseraRect  box   = { place->x + i * glyph->advance, place->y, glyph->width, glyph->height };
      TesseraRect  inside = tessera_rect_intersect (&box, &self->marks->surface.bounds);

      for (gint y = inside.y; y < inside.y + inside.height; y++)
        for (gint x = inside.x; x < inside.x + inside.width; x++)
          {
            guint8 own = glyph->marks[(y - box.y) * glyph->width + x - box.x];

            if (own)
              *mark_at (self, x, y) = MAX (*mark_at (self, x, y), TESSERA_OVERLAY_COLORS + own - 1);
          }
    }
}

static TesseraColor
color_of_text (gint mark)
{
  gdouble light = MAX (mark + 1.0 - RIM_MARKS, 0) / (TEXT_MARKS - RIM_MARKS);
  gdouble rim   = MIN (mark + 1.0, RIM_MARKS) / RIM_MARKS * RIM_OPACITY;

  return (TesseraColor){ { light, light, light, rim + light * (1 - rim) } };
}

void
tessera_overlay_get_samples (const TesseraOverlay *self,
                             const TesseraSource  *source,
                             const TesseraSink    *sink,
                             gfloat                samples[][4])
{
  for (gint i = 0; i < TESSERA_OVERLAY_MARKS; i++)
    {
      TesseraColor color = i < TESSERA_OVERLAY_COLORS ? self->colors[i]
                                                      : color_of_text (i - TESSERA_OVERLAY_COLORS);

      for (gint c = 0; c < 4; c++)
        samples[i][c] = tessera_to_sample (color.rgba[c], tessera_source_depth (source));
      /* A preview is in colour even where the result will be grey. */
      if (color.rgba[3] > 0 && (! source->encoding.gray || sink->pixels->format.channels < 3))
        tessera_sink_get_samples (sink, source, &color, samples[i]);
    }
}

gboolean
tessera_overlay_paint (const TesseraOverlay *self,
                       const TesseraSource  *source,
                       const TesseraSink    *sink,
                       GError              **error)
{
  gfloat samples[TESSERA_OVERLAY_MARKS][4];

  tessera_overlay_get_samples (self, source, sink, samples);
  return tessera_stencil_paint (source, sink, &self->marks->surface,
                                (StencilArgs){ FILL_COLORS, .transparent = sink->transparent },
                                tessera_buffer_new_from (source->device, samples, sizeof samples),
                                error);
}
