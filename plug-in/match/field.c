#include "match/field.h"

#include <math.h>

#include "match/choice.h"
#include "ops/medians.h"
#include "ops/outlines.h"

/* A field covers at least this share of the picture, and holds so many objects. */
#define LEAST_SHARE 0.12
#define FEWEST_OBJECTS 3
/* A photograph's dish needs none if it spans this much of the shorter side, and no more is lost to
 * a bar or a margin than this share.
 */
#define SPAN_OF_EMPTY_DISH 0.55
#define SHARE_OF_BARS 0.25
/* Without noise, a bar is told from an object by its writing. */
#define PIECES_OF_WRITING 5
/* Fewer objects that fill more of it than this are the holes of one. */
#define FULLEST_WITH_FEW 0.1

gboolean
tessera_match_seeks_field (const TesseraMatch *settings)
{
  return tessera_match_chooses (settings) && settings->side == TESSERA_SIDE_AUTO
         && ! settings->invert && settings->measure != MEASURE_TEXTURE;
}

/* A drawing or a mask has none. */
static gboolean
has_noise (const TesseraOverview *overview)
{
  gsize differing = 0;

  for (gsize i = 1; i < overview->size; i++)
    differing += overview->examined[i] && overview->points[1][i] != overview->points[1][i - 1];
  return 50 * differing > overview->n_examined;
}

static void
keep_inside (TesseraOverview *self, const TesseraShape *shape)
{
  self->n_examined = 0;
  for (gint y = 0, i = 0; y < self->height; y++)
    {
      gint left = self->area.x, right = left + self->width * self->shrink,
           middle = self->shrink / 2;

      tessera_shape_clip_row (shape, self->area.y + y * self->shrink + middle, &left, &right);
      for (gint x = self->area.x + middle; x < self->area.x + self->width * self->shrink;
           x += self->shrink, i++)
        self->n_examined += self->examined[i] = x >= left && x < right;
    }
  for (gint c = 0; c < 3; c++)
    self->medians[c] = tessera_find_share (self->means[c], self->examined, self->size, 0.5);
}

/* `sides` is that of a frame. */
static gboolean
is_field (const TesseraMatch    *settings,
          const TesseraSource   *source,
          const TesseraOverview *overview,
          const TesseraShape    *shape,
          gint                   sides)
{
  TesseraOverview    inside   = *overview;
  g_autofree guint8 *examined = inside.examined = g_malloc0 (overview->size);
  gdouble            share;
  TesseraRating      rating;

  keep_inside (&inside, shape);
  share = (gdouble) inside.n_examined / (gdouble) overview->size;
  if (share < LEAST_SHARE)
    return FALSE;
  if (sides == 0 && has_noise (&inside)
      && shape->width >= SPAN_OF_EMPTY_DISH * MIN (source->area.width, source->area.height))
    return TRUE;
  if (sides > 0 && sides <= 2 && share >= 1 - SHARE_OF_BARS
      && (has_noise (&inside)
          || tessera_match_choose (settings, source, overview).rating.n_pieces
                 >= PIECES_OF_WRITING))
    return TRUE;
  rating = tessera_match_choose (settings, source, &inside).rating;
  return rating.n_good >= FEWEST_OBJECTS
         || (rating.n_good > 0 && has_noise (&inside)
             && rating.area < FULLEST_WITH_FEW * (gdouble) inside.n_examined);
}

TesseraShape
tessera_field_find (const TesseraMatch    *settings,
                    const TesseraSource   *source,
                    const TesseraOverview *overview)
{
  g_auto (TesseraEdges) edges = { 0 };
  TesseraShape          shape = { TESSERA_SHAPE_NONE };
  gint                  sides = 0;

  if (! tessera_overview_is_telling (overview) || overview->n_examined < overview->size)
    return shape;
  edges = tessera_edges_new (overview);
  shape = tessera_edges_find_dish (&edges);
  if (shape.kind && is_field (settings, source, overview, &shape, 0))
    return shape;
  shape = tessera_edges_find_frame (&edges, &sides);
  return shape.kind && is_field (settings, source, overview, &shape, sides)
             ? shape
             : (TesseraShape){ TESSERA_SHAPE_NONE };
}
