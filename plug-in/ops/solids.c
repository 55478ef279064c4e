#include "ops/solids.h"

#include "ops/contours.h"
#include "ops/points.h"

/* Lines of hatching overlap a little, since no pen is quite true. */
#define SPACING 0.85

typedef struct
{
  const TesseraLineArt *art;
  gdouble               pen;
  TesseraStrokeFunc     visit;
  gpointer              data;
} Hatcher;

static TesseraNib
choose_nib (const Hatcher *self, TesseraPoint place)
{
  return (TesseraNib){ self->pen, tessera_line_art_get (self->art, place) };
}

static void
draw_round (GArray *points, TesseraPoint inside, gpointer data)
{
  const Hatcher *self = data;

  self->visit (points, TRUE, (TesseraNib){ self->pen, 255 }, self->data);
}

/* `inner` has the pixels that the middle of the pen may pass over. */
static void
draw_across (const Hatcher *self, const TesseraLineArt *inner)
{
  g_auto (TesseraLabels) runs = tessera_line_art_list_runs (inner, 128, 255);
  g_autoptr (GArray)     points
      = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (TesseraPoint)), 2);
  TesseraPoint *ends = (TesseraPoint *) points->data;

  for (gint line = 0; (line + 0.5) * SPACING * self->pen < inner->height; line++)
    {
      gdouble y = (line + 0.5) * SPACING * self->pen;

      for (guint32 i = runs.firsts[(gint) y]; i < runs.firsts[(gint) y + 1]; i++)
        {
          ends[0] = (TesseraPoint){ runs.runs[i].left, y };
          ends[1] = (TesseraPoint){ runs.runs[i].right, y };
          self->visit (points, FALSE,
                       choose_nib (self, (TesseraPoint){ (ends[0].x + ends[1].x) / 2, y }),
                       self->data);
        }
    }
}

void
tessera_solids_hatch (const TesseraLineArt *art,
                      gint                  level,
                      gdouble               radius,
                      gdouble               pen,
                      TesseraStrokeFunc     visit,
                      gpointer              data)
{
  gsize               n       = (gsize) art->width * art->height;
  g_autofree guint16 *depths  = tessera_line_art_find_distances (art, 0, level - 1);
  g_autofree guint8  *marks   = g_malloc (n);
  g_autofree guint16 *to_core = NULL;
  TesseraLineArt      marked  = { marks, art->width, art->height };
  Hatcher             hatcher = { art, pen, visit, data };
  gint                deep    = (gint) (radius * TESSERA_DISTANCE_STEP);
  gint                inset   = (gint) ((pen + 1) / 2 * TESSERA_DISTANCE_STEP);
  guint8              any     = 0;

  for (gsize i = 0; i < n; i++)
    any |= marks[i] = depths[i] > deep;
  if (! any)
    return;
  to_core = tessera_line_art_find_distances (&marked, 1, 1);
  /* Half as far again takes in the corners of a black area, which the disc does not reach. */
  deep += deep / 2;
  for (gsize i = 0; i < n; i++)
    marks[i] = (guint8) CLAMP (128 + 25 * MIN (depths[i] - inset, deep - to_core[i]), 0,
                               depths[i] ? 255 : 0);
  tessera_contours_visit (&marked, 128, draw_round, &hatcher);
  draw_across (&hatcher, &marked);
  for (gsize i = 0; i < n; i++)
    art->opacity[i] = to_core[i] <= deep ? 0 : art->opacity[i];
}
