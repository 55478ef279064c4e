/* Finds a frame: straight edges near the picture's sides, such as a tray's, a scanner's or those of
 * an instrument's information bar.
 */
#include <math.h>

#include "ops/medians.h"
#include "ops/outlines.h"

/* As parts of the picture: how far in a side can lie, and the middle that has no such lines unless
 * they are a pattern.
 */
#define DEEPEST_SIDE 0.3
#define MIDDLE 0.35
#define DEEPEST_BAR 0.25
/* A mere line, with the same ground beyond it, bounds no more than this. */
#define DEEPEST_LINE 0.12
/* A side runs along this share of the frame, and strays by this part of its length at most. */
#define SHARE_OF_SIDE 0.9
#define STRAYING 0.012
/* The shares of a row's pixels that equal their neighbour: in the first row of a bar, in all of it,
 * and at most in a picture that has noise.
 */
#define FLAT_ROW 0.97
#define FLAT_BAR 0.7
#define FLAT_PICTURE 0.6
/* So many lines past a bar, the picture has its noise. */
#define END_OF_BAR 2

/* The picture as it is seen from one of its sides.  Its lines run along that side. */
typedef struct
{
  const TesseraEdges *edges;
  const gfloat       *across; /* the gradients across the lines */
  gint                corner, to_next_line, to_next_pixel, lines;
  gint                first, end; /* of the pixels that are looked at in each line */
} Sight;

static gint
index_of (const Sight *self, gint line, gint pixel)
{
  return self->corner + line * self->to_next_line + pixel * self->to_next_pixel;
}

/* For each line, the share of its pixels that have an edge of that sign within `slack` lines. */
static gfloat *
share_edges (const Sight *self, gfloat sign, gint slack)
{
  gfloat *shares = g_new0 (gfloat, self->lines), each = 1.0f / (gfloat) (self->end - self->first);

  for (gint pixel = self->first; pixel < self->end; pixel++)
    for (gint line = 0, marked = 0; line < (1 - MIDDLE) * self->lines; line++)
      if (self->across[index_of (self, line, pixel)] * sign > self->edges->least)
        for (marked = MAX (marked, line - slack); marked <= MIN (line + slack, self->lines - 1);
             marked++)
          shares[marked] += each;
  return shares;
}

/* The first line past the innermost straight edge, or 0. */
static gint
find_straight_edge (const Sight *self)
{
  gint slack = (gint) fmax (STRAYING * (self->end - self->first), 1), found = -1, last;
  g_autofree gfloat *rises = share_edges (self, 1, slack), *falls = share_edges (self, -1, slack);
  g_autofree gfloat *exact = NULL;
  gfloat             usual;

  for (gint line = 0; line < (1 - MIDDLE) * self->lines; line++)
    if (MAX (rises[line], falls[line]) < SHARE_OF_SIDE)
      continue;
    else if (line >= MIDDLE * self->lines)
      return 0;
    else if (line < DEEPEST_SIDE * self->lines)
      found = line;
  if (found < 0)
    return 0;
  exact = share_edges (self, rises[found] > falls[found] ? 1 : -1, 0);
  usual = fmaxf (1.5f * tessera_find_share (exact + found, NULL, self->lines / 5, 0.5), 0.04f);
  for (last = found + 2 * slack; found > 0 && exact[found] <= usual;)
    found--;
  while (found < last && exact[found] > usual)
    found++;
  return found;
}

static gdouble
share_flat (const Sight *self, gint line)
{
  const gfloat *points = self->edges->overview->points[1];
  gint          flat   = 0;

  for (gint pixel = self->first + 1; pixel < self->end; pixel++)
    flat += points[index_of (self, line, pixel)] == points[index_of (self, line, pixel - 1)];
  return (gdouble) flat / (self->end - self->first - 1);
}

/* The first line past a bar that has been drawn, and so has no noise; or 0.  Black on a dark
 * picture makes no edge.  A bar ends at once, while overexposed paper gains its noise gradually.
 */
static gint
find_bar (const Sight *self)
{
  gint    found = 0, noisy = 0;
  gdouble sum = 0;

  for (gint line = 0; line < (DEEPEST_BAR + 0.1) * self->lines && noisy < 0.1 * self->lines; line++)
    {
      gdouble flat = share_flat (self, line);

      sum += flat;
      noisy = flat < FLAT_PICTURE ? noisy + 1 : 0;
      if (flat >= FLAT_ROW && sum > FLAT_BAR * (line + 1))
        found = line + 1;
    }
  return noisy >= 0.1 * self->lines && found <= DEEPEST_BAR * self->lines
                 && share_flat (self, found + END_OF_BAR) < FLAT_PICTURE
             ? found
             : 0;
}

static gfloat
find_ground (const Sight *self, gint channel, gint line)
{
  g_autofree gfloat *numbers = g_new (gfloat, self->end - self->first);

  for (gint pixel = self->first; pixel < self->end; pixel++)
    numbers[pixel - self->first]
        = self->edges->overview->means[channel][index_of (self, line, pixel)];
  return tessera_find_share (numbers, NULL, self->end - self->first, 0.5);
}

/* A ruler or a long object may cross the picture, with more objects beyond it. */
static gboolean
is_mere_line (const Sight *self, gint depth)
{
  for (gint c = 0; c < 3; c++)
    if (fabsf (find_ground (self, c, depth / 4) - find_ground (self, c, depth + 1))
        > 2 * self->edges->least)
      return FALSE;
  return depth > DEEPEST_LINE * self->lines;
}

TesseraShape
tessera_edges_find_frame (const TesseraEdges *self, gint *sides)
{
  const TesseraOverview *overview = self->overview;
  gint  width = overview->width, height = overview->height, shrink = overview->shrink;
  Sight sights[] = { { self, self->dx, 0, 1, width, width },
                     { self, self->dy, 0, width, 1, height },
                     { self, self->dx, width - 1, -1, width, width },
                     { self, self->dy, (height - 1) * width, -width, 1, height } };
  gint  depths[4];

  /* The sides are first looked for in the middle, and then along all that lies between the others.
   */
  for (gint i = 0; i < 4; i++)
    depths[i] = (gint) (DEEPEST_SIDE * sights[i].lines);
  for (gint round = 0; round < 2; round++)
    {
      for (gint i = 0; i < 4; i++)
        {
          sights[i].first = depths[1 - i % 2];
          sights[i].end   = sights[1 - i % 2].lines - depths[3 - i % 2];
        }
      *sides = 0;
      for (gint i = 0; i < 4; i++)
        {
          depths[i] = MAX (find_straight_edge (&sights[i]), find_bar (&sights[i]));
          *sides += depths[i] > 0;
        }
      if (*sides == 0)
        return (TesseraShape){ TESSERA_SHAPE_NONE };
    }
  for (gint i = 0; *sides < 4 && i < 4; i++)
    if (depths[i] > 0 && ! find_bar (&sights[i]) && is_mere_line (&sights[i], depths[i]))
      return (TesseraShape){ TESSERA_SHAPE_NONE };
  return (TesseraShape){
    TESSERA_SHAPE_RECT, overview->area.x + depths[0] * shrink,
    overview->area.y + depths[1] * shrink,
    (depths[2] ? (width - depths[2]) * shrink : overview->area.width) - depths[0] * shrink,
    (depths[3] ? (height - depths[3]) * shrink : overview->area.height) - depths[1] * shrink
  };
}
