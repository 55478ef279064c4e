/* A ring is followed along the sides of its pixels, with the shape on the right. */
#include "ops/contours.h"

/* The way out of a pixel through each of its sides, clockwise from the left one. */
static const gint out_x[] = { -1, 0, 1, 0 }, out_y[] = { 0, -1, 0, 1 };

typedef struct
{
  gint x, y, side;
} Crack;

typedef struct
{
  const TesseraLineArt *art;
  gint                  level;
  guint8               *is_done; /* a bit for each pixel's left side */
} Follower;

static gint
get_opacity (const Follower *self, gint x, gint y)
{
  return tessera_line_art_get (self->art, (TesseraPoint){ x, y });
}

/* A shape that the picture's edge cuts off ends at that edge. */
static TesseraPoint
locate (const Follower *self, Crack at)
{
  TesseraPoint beyond = { at.x + out_x[at.side], at.y + out_y[at.side] };
  gint         own    = get_opacity (self, at.x, at.y);
  gdouble      far    = tessera_line_art_holds (self->art, beyond)
                            ? (own - self->level + 0.5) / (own - tessera_line_art_get (self->art, beyond))
                            : 0.5;

  return (TesseraPoint){ at.x + 0.5 + far * out_x[at.side], at.y + 0.5 + far * out_y[at.side] };
}

static Crack
find_next (const Follower *self, Crack at)
{
  gint  ahead = (at.side + 1) % 4;
  Crack on    = { at.x + out_x[ahead], at.y + out_y[ahead], at.side };
  Crack left  = { on.x + out_x[at.side], on.y + out_y[at.side], (at.side + 3) % 4 };

  if (get_opacity (self, left.x, left.y) >= self->level)
    return left;
  return get_opacity (self, on.x, on.y) >= self->level ? on : (Crack){ at.x, at.y, ahead };
}

/* Marks a pixel's left side as done, and returns whether it was already. */
static gboolean
mark (const Follower *self, gint x, gint y)
{
  gsize    pixel = (gsize) y * self->art->width + x;
  gboolean was   = self->is_done[pixel / 8] >> pixel % 8 & 1;

  self->is_done[pixel / 8] |= 1 << pixel % 8;
  return was;
}

void
tessera_contours_visit (const TesseraLineArt *art,
                        gint                  level,
                        TesseraContourFunc    visit,
                        gpointer              data)
{
  g_auto (TesseraLabels) runs    = tessera_line_art_list_runs (art, level, 255);
  g_autofree guint8     *is_done = g_malloc0 ((gsize) art->width * art->height / 8 + 1);
  g_autoptr (GArray)     points  = g_array_new (FALSE, FALSE, sizeof (TesseraPoint));
  Follower               self    = { art, level, is_done };

  /* Every ring passes the left end of a run. */
  for (const Run *run = runs.runs + 1; run < runs.runs + runs.end; run++)
    {
      g_array_set_size (points, 0);
      for (Crack at = { run->left, run->y }; at.side > 0 || ! mark (&self, at.x, at.y);
           at       = find_next (&self, at))
        g_array_append_vals (points, (TesseraPoint[]){ locate (&self, at) }, 1);
      if (points->len > 0)
        visit (points, (TesseraPoint){ run->left, run->y }, data);
    }
}
