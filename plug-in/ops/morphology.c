#include "ops/morphology.h"

#include "ops/separable.h"

/* Each launch combines so many windows into a longer one, so a wide square takes only a few. */
#define WINDOWS 4

static TesseraPlane *
find_along_axis (const TesseraPlane *plane,
                 TesseraRect         known,
                 FilterArgs          args,
                 gint                side,
                 TesseraRect         wanted)
{
  TesseraPlane *made   = NULL;
  gint          before = args.combine == COMBINE_MOST ? (side - 1) / 2 : side / 2;
  /* Windows are needed wherever the result is, and wherever there are pixels for them. */
  TesseraRect both    = tessera_rect_join (&known, &wanted);
  TesseraRect between = args.vertical
                            ? (TesseraRect){ wanted.x, both.y, wanted.width, both.height }
                            : (TesseraRect){ both.x, wanted.y, both.width, wanted.height };

  for (args.spacing = 1; ! made || args.spacing < side; args.spacing += args.last)
    {
      args.last                            = MIN (WINDOWS * args.spacing, side) - args.spacing;
      args.taps                            = 1 + TESSERA_DIVIDE_UP (args.last, args.spacing);
      *(args.vertical ? &args.y : &args.x) = -MIN (args.last, before);
      before -= MIN (args.last, before);
      tessera_buffer_replace (
          &made, tessera_filter_axis (made ? made : plane, made ? between : known, args, NULL,
                                      args.spacing + args.last < side ? between : wanted,
                                      plane->format.depth == 8 ? TESSERA_PLANE_BYTES
                                                               : TESSERA_PLANE_FLOATS));
    }
  return made;
}

TesseraPlane *
tessera_plane_find_extremes (const TesseraPlane *plane,
                             TesseraRect         known,
                             gint                combine,
                             gint                side,
                             TesseraRect         wanted)
{
  TesseraRect              rows = { wanted.x, known.y, wanted.width, known.height };
  g_autoptr (TesseraPlane) half
      = find_along_axis (plane, known, (FilterArgs){ combine, FALSE, TRUE }, side, rows);

  return find_along_axis (half, rows, (FilterArgs){ combine, TRUE, TRUE }, side, wanted);
}

TesseraPlane *
tessera_plane_spread (const TesseraPlane *plane, gint combine, gint radius)
{
  TesseraRect all = tessera_plane_get_rect (plane);

  return tessera_plane_find_extremes (plane, all, combine, 2 * radius + 1, all);
}

TesseraPlane *
tessera_plane_close (const TesseraPlane *plane, gint radius, gint more)
{
  /* A square that is larger than the plane closes no more. */
  gint half = MIN (radius, MAX (plane->width, plane->height));
  /* Without the margin, a slope towards the edge would be filled in. */
  TesseraRect all = tessera_plane_get_rect (plane), wider = tessera_rect_grow (all, half, half);
  g_autoptr (TesseraPlane) dilated
      = tessera_plane_find_extremes (plane, all, COMBINE_MOST, 2 * half + 1, wider);

  return tessera_plane_find_extremes (dilated, wider, COMBINE_LEAST, 2 * (half + more) + 1, all);
}

TesseraPlane *
tessera_plane_gather (const TesseraPlane *plane, gint combine, gint n)
{
  gint               width = TESSERA_DIVIDE_UP (plane->width, n);
  g_autofree gfloat *rows  = g_new0 (gfloat, (gsize) width * (n + 1));

  for (gint x = 0; x < width; x++)
    rows[(gsize) x * (n + 1)] = (gfloat) (x * n);
  return tessera_filter_axis (plane, tessera_plane_get_rect (plane),
                              (FilterArgs){ combine, .taps = n }, rows,
                              (TesseraRect){ 0, 0, width, plane->height }, TESSERA_PLANE_SHARED);
}

TesseraPlane *
tessera_plane_thin (const TesseraPlane *plane, gint least, gint rounds)
{
  g_autoptr (TesseraPlane) half  = tessera_bytes_like (plane);
  TesseraPlane            *whole = tessera_bytes_like (plane);

  for (gint i = 0; i < 2 * rounds; i++)
    tessera_plane_compute (&tessera_kernel_plane_thin, &(ThinArgs){ least, i % 2 }, 9,
                           TESSERA_PLANES ([BUFFER_IN]  = i % 2 ? half
                                                          : i   ? whole
                                                                : plane,
                                           [BUFFER_OUT] = i % 2 ? whole : half));
  return whole;
}
