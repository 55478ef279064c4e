#include "ops/own-heights.h"

#include <math.h>
#include <stdlib.h>

#include "ops/blur.h"
#include "ops/morphology.h"
#include "ops/resize.h"

/* As parts of the radius: the blur that keeps a bright spot from being a top, and how far a top
 * reaches.
 */
#define BLUR (1 / 6.0)
#define REACH 0.7
#define LEAST_SIGMA 0.7
#define LEAST_REACH 2
/* The tops of larger objects are found in a plane that is shrunk, to about this radius. */
#define RADIUS_IN_PLANE 6

typedef struct
{
  gdouble area, outline, radius;
} Piece;

static gint
by_radius (gconstpointer one, gconstpointer other)
{
  const Piece *a = one, *b = other;

  return a->radius != b->radius ? (a->radius > b->radius) - (a->radius < b->radius)
                                : (a->area > b->area) - (a->area < b->area);
}

/* Each side that a pixel shares with one above it is two sides less of the outline. */
static void
measure_pieces (const TesseraLabels *self, Piece *pieces)
{
  for (guint32 i = 1, above = 1; i < self->end; i++)
    {
      const Run *run   = &self->runs[i];
      Piece     *piece = &pieces[self->labels[i] - 1];

      piece->area += run->right - run->left;
      piece->outline += 2.0 * (run->right - run->left + 1);
      while (self->runs[above].y < run->y - 1
             || (self->runs[above].y < run->y && self->runs[above].right <= run->left))
        above++;
      for (const Run *over = &self->runs[above]; over->y < run->y && over->left < run->right;
           over++)
        piece->outline -= 2.0 * (MIN (over->right, run->right) - MAX (over->left, run->left));
    }
}

/* Twice the area over the perimeter is a disc's radius, and hardly more for a clump of discs. */
gdouble
tessera_labels_find_radius (const TesseraLabels *self)
{
  g_autofree Piece *pieces = g_new0 (Piece, self->pieces + 1);
  gdouble           rest   = 0;
  guint32           i      = 0;

  measure_pieces (self, pieces);
  for (Piece *piece = pieces; piece < pieces + self->pieces; piece++)
    {
      piece->radius = 2 * piece->area / (piece->outline * G_PI / 4);
      rest += sqrt (piece->area) / 2;
    }
  qsort (pieces, self->pieces, sizeof *pieces, by_radius);
  while (i + 1 < self->pieces && (rest -= sqrt (pieces[i].area)) > 0)
    i++;
  return pieces[i].radius;
}

static void
resize (TesseraPlane **plane, const TesseraPlane *from, gint width, gint height)
{
  tessera_buffer_replace (plane, tessera_plane_resize (from, width, height, TESSERA_RESIZE_LINEAR,
                                                       TESSERA_PLANE_FLOATS));
}

void
tessera_heights_relate (const TesseraPlane *heights, gdouble radius, gdouble lowest_top)
{
  gint                     shrink = (gint) fmax (radius / RADIUS_IN_PLANE, 1);
  gint                     reach  = (gint) fmax (round (REACH * radius / shrink), LEAST_REACH);
  g_autoptr (TesseraPlane) tops   = NULL;

  if (shrink > 1)
    resize (&tops, heights, TESSERA_DIVIDE_UP (heights->width, shrink),
            TESSERA_DIVIDE_UP (heights->height, shrink));
  tessera_buffer_replace (&tops, tessera_plane_blur (tops ? tops : heights,
                                                     fmax (BLUR * radius / shrink, LEAST_SIGMA),
                                                     COMBINE_SUM));
  tessera_buffer_replace (&tops, tessera_plane_spread (tops, COMBINE_MOST, reach));
  /* That has steps, which would show in the outlines. */
  tessera_buffer_replace (&tops, tessera_plane_blur (tops, reach / sqrt (12), COMBINE_SUM));
  if (shrink > 1)
    resize (&tops, tops, heights->width, heights->height);
  tessera_plane_compute (&tessera_kernel_plane_relate, &(RelateArgs){ (gfloat) lowest_top }, 1,
                         TESSERA_PLANES ([BUFFER_IN] = tops, [BUFFER_OUT] = heights));
}
