#include "ops/region-marks.h"

#include <math.h>
#include <string.h>

#define MARK_OUTLINE 1
/* A name is at most these parts of its region's side and of the picture's. */
#define NAME_OF_REGION 0.2
#define NAME_OF_PICTURE 0.03

static void
fill (const TesseraOverlay *overlay, gint y, gint left, gint right, guint8 mark)
{
  memset (overlay->marks->pixels + y * overlay->marks->stride + left, mark, right - left);
}

typedef struct
{
  const TesseraOverlay *overlay;
  gint                  y;
} Row;

static void
erase (gint left, gint right, gpointer data)
{
  const Row *row = data;

  fill (row->overlay, row->y, left, right, 0);
}

static void
mark_name (TesseraOverlay *overlay, const gchar *name, const TesseraRect *box, gint line)
{
  const TesseraRect *area = &overlay->marks->surface.bounds;
  g_autofree gchar  *text = g_str_to_ascii (name, "C");
  gdouble            most = NAME_OF_PICTURE * sqrt ((gdouble) area->width * area->height);
  gdouble            fits = fmin (NAME_OF_REGION * MIN (box->width, box->height),
                                  box->width / (0.9 * (gdouble) strlen (text) + 1));
  gint        height = (gint) fmax (fmin (fits, fmin (most, 400)), TESSERA_LEAST_NUMBER_HEIGHT);
  TesseraRect place  = tessera_overlay_place_text (overlay, text, height, 0, 0);

  place.x = area->x + box->x + line;
  place.y = area->y + box->y + line;
  /* Names that ran into each other would hide the picture. */
  if (*text && place.width <= box->width && 2 * place.height <= box->height)
    tessera_overlay_write_text (overlay, text, height, &place);
}

static void
mark_regions (TesseraOverlay *overlay, const TesseraRegions *regions, gint line)
{
  const TesseraLabels    *pixels = &regions->pixels;
  g_autofree TesseraRect *boxes  = g_new0 (TesseraRect, pixels->pieces);

  for (guint32 i = 1; i < pixels->end; i++)
    {
      const Run   *run = &pixels->runs[i];
      TesseraRect *box = &boxes[pixels->labels[i] - 1],
                  own  = { run->left, run->y, run->right - run->left, 1 };

      *box = box->width ? tessera_rect_join (box, &own) : own;
      fill (overlay, run->y, run->left, run->right, MARK_OUTLINE);
      tessera_labels_visit_inside (pixels, i, line, erase, &(Row){ overlay, run->y });
    }
  for (guint32 i = 0; i < pixels->pieces; i++)
    mark_name (overlay, tessera_regions_get_name (regions, i), &boxes[i], line);
}

/* Lays a colour over one pixel. */
static void
lay (const gfloat mark[4], TesseraFormat format, guint8 *pixel)
{
  gfloat white = (gfloat) tessera_white (format.depth), cover = mark[3] / white;
  gint   colors = format.channels < 3 ? 1 : 3;
  gfloat under  = (1 - cover)
                 * (format.channels % 2 ? 1 : tessera_get_fraction (pixel, format.depth, colors));

  for (gint c = 0; c < colors; c++)
    tessera_set_sample (pixel, format.depth, c,
                        tessera_to_sample ((cover * mark[c] / white
                                            + under * tessera_get_fraction (pixel, format.depth, c))
                                               / (cover + under),
                                           format.depth));
  if (format.channels % 2 == 0)
    tessera_set_sample (pixel, format.depth, colors,
                        tessera_to_sample (cover + under, format.depth));
}

static void
write_marked (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraRegionMarks *self  = surface->data;
  const TesseraBitmap      *marks = self->overlay.marks;
  gsize                     bytes = tessera_format_bytes (surface->format);

  for (gint y = 0; y < rect->height; y++)
    {
      const guint8 *row = marks->pixels + (rect->y + y - marks->surface.bounds.y) * marks->stride
                          + (rect->x - marks->surface.bounds.x);

      for (gint x = 0; x < rect->width; x++)
        if (row[x])
          lay (self->samples[row[x]], surface->format, pixels + y * stride + x * bytes);
    }
  self->under->write (self->under, rect, pixels, stride);
}

gboolean
tessera_region_marks_open (TesseraRegionMarks   *self,
                           const TesseraRegions *regions,
                           const TesseraSource  *source,
                           TesseraSink          *sink,
                           gint                  line,
                           GError              **error)
{
  if (! tessera_overlay_init (&self->overlay, &regions->pixels.area, error))
    return FALSE;
  self->overlay.colors[MARK_OUTLINE] = (TesseraColor){ { 1, 0.85, 0, 1 } };
  mark_regions (&self->overlay, regions, line);
  tessera_overlay_get_samples (&self->overlay, source, sink, self->samples);
  /* A result may have 8 bits where its source has 16. */
  for (gint i = 0; i < 4 * TESSERA_OVERLAY_MARKS; i++)
    self->samples[i / 4][i % 4] *= (gfloat) tessera_white (sink->pixels->format.depth)
                                   / (gfloat) tessera_white (tessera_source_depth (source));
  self->under = sink->pixels;
  self->surface
      = (TesseraSurface){ sink->pixels->bounds, sink->pixels->format, NULL, write_marked, self };
  sink->pixels = &self->surface;
  return TRUE;
}

void
tessera_region_marks_clear (TesseraRegionMarks *self)
{
  tessera_overlay_clear (&self->overlay);
}
