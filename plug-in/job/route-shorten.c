/* Shortens a route by the usual moves of a travelling salesman: 2-opt turns a stretch of it round,
 * and Or-opt takes a few stops elsewhere.  Each is tried only between ends that lie near each
 * other.
 */
#include "job/end-tree.h"
#include "job/route.h"

/* Turning a stretch round takes time with its length.  And so many lines lie close together, so the
 * pen travels little in any case.
 */
#define MOST_STOPS 20000
#define MOST_ROUNDS 12
#define MOST_MOVED_STOPS 3
/* Of a long closed curve, only about so many nodes are tried as the place to begin it elsewhere. */
#define MOST_NODES_TRIED 64
/* In pixels.  It keeps rounding from passing for a gain. */
#define LEAST_GAIN 1e-3

/* Stops count from 1.  Leg i is the travel after stop i, so leg 0 begins at `start`. */
typedef struct
{
  const TesseraPolylines *lines;
  TesseraPoint            start;
  GArray                 *stops;
  guint                  *places; /* each line's stop */
  gboolean      *is_settled; /* a line was tried in vain, and its legs have not changed since */
  TesseraEndTree tree;       /* of where the pen went down and up when this round began */
} Route;

static TesseraStop *
stop_at (const Route *self, guint place)
{
  return &g_array_index (self->stops, TesseraStop, place - 1);
}

static TesseraPoint
point_of (const Route *self, guint line, guint point)
{
  return tessera_polylines_get_points (self->lines, line)[point];
}

static TesseraPoint
leg_start (const Route *self, guint leg)
{
  return leg > 0 ? point_of (self, stop_at (self, leg)->line, stop_at (self, leg)->up)
                 : self->start;
}

/* Any leg but the last has one. */
static TesseraPoint
leg_end (const Route *self, guint leg)
{
  return point_of (self, stop_at (self, leg + 1)->line, stop_at (self, leg + 1)->down);
}

/* The pen may end anywhere, so the last leg costs nothing. */
static gdouble
distance_to_end (const Route *self, TesseraPoint from, guint leg)
{
  return leg < self->stops->len ? tessera_points_distance (from, leg_end (self, leg)) : 0;
}

static gdouble
leg_length (const Route *self, guint leg)
{
  return distance_to_end (self, leg_start (self, leg), leg);
}

/* Draws the stops from `first` to `last` backwards. */
static void
turn_round (const Route *self, guint first, guint last)
{
  const guint beside[] = { first - 1, first, last, last + 1 };

  for (gsize i = 0; i < G_N_ELEMENTS (beside); i++)
    if (beside[i] >= 1 && beside[i] <= self->stops->len)
      self->is_settled[stop_at (self, beside[i])->line] = FALSE;
  for (; first <= last; first++, last--)
    {
      TesseraStop one = *stop_at (self, first), other = *stop_at (self, last);

      *stop_at (self, first)   = (TesseraStop){ other.line, other.up, other.down };
      *stop_at (self, last)    = (TesseraStop){ one.line, one.up, one.down };
      self->places[other.line] = first;
      self->places[one.line]   = last;
    }
}

/* Gives the legs to and from the lines that end near a point, and returns how many those are. */
static gint
find_legs (const Route *self, TesseraPoint near, guint legs[2 * TESSERA_MOST_NEAREST_ENDS])
{
  const TesseraEnd *ends[TESSERA_MOST_NEAREST_ENDS];
  gint              n = tessera_end_tree_find (&self->tree, near, TESSERA_MOST_NEAREST_ENDS, ends);

  for (gint i = 0; i < 2 * n; i++)
    legs[i] = self->places[ends[i / 2]->line] - i % 2;
  return 2 * n;
}

/* Turns round what lies between this leg and one near that point, if that is shorter. */
static gboolean
try_turning (const Route *self, guint leg, TesseraPoint near)
{
  guint legs[2 * TESSERA_MOST_NEAREST_ENDS];

  for (gint i = 0, n = find_legs (self, near, legs); i < n; i++)
    {
      guint first = MIN (leg, legs[i]), last = MAX (leg, legs[i]);

      if (first < last
          && tessera_points_distance (leg_start (self, first), leg_start (self, last))
                     + distance_to_end (self, leg_end (self, first), last) + LEAST_GAIN
                 < leg_length (self, first) + leg_length (self, last))
        {
          turn_round (self, first + 1, last);
          return TRUE;
        }
    }
  return FALSE;
}

/* The best place so far for the stops from `first` to `last`. */
typedef struct
{
  guint    first, last;
  gdouble  detour; /* that they cost there */
  guint    leg;    /* into which they go */
  gboolean is_found, is_turned;
  guint    node; /* at which a closed curve that moves alone is to begin */
} Move;

static gdouble
measure_detour (const Route *self, const Move *move, guint leg, TesseraPoint down, TesseraPoint up)
{
  TesseraPoint from = leg_start (self, leg);
  /* Without those stops, the legs before and after them are one. */
  guint to = leg == move->first - 1 ? move->last : leg;

  return tessera_points_distance (from, down) + distance_to_end (self, up, to)
         - distance_to_end (self, from, to);
}

static void
try_leg (const Route *self, Move *best, guint leg, const TesseraPoint ends[2], guint node)
{
  for (gint turned = 0; turned < 2 && (leg < best->first || leg > best->last); turned++)
    {
      gdouble detour = measure_detour (self, best, leg, ends[turned], ends[! turned]);

      if (detour + LEAST_GAIN < best->detour)
        *best = (Move){ best->first, best->last, detour, leg, TRUE, turned, node };
    }
}

static void
try_legs_near (const Route       *self,
               Move              *best,
               TesseraPoint       near,
               const TesseraPoint ends[2],
               guint              node)
{
  guint legs[2 * TESSERA_MOST_NEAREST_ENDS];

  for (gint i = 0, n = find_legs (self, near, legs); i < n; i++)
    try_leg (self, best, legs[i], ends, node);
}

static void
try_nodes (const Route *self, Move *best)
{
  guint line   = stop_at (self, best->first)->line;
  guint length = tessera_polylines_get (self->lines, line)->length;
  guint step   = tessera_route_get_step (self->lines, line);
  guint stride = step * (1 + length / step / MOST_NODES_TRIED);

  for (guint node = 0; node < length; node += step)
    {
      TesseraPoint ends[] = { point_of (self, line, node), point_of (self, line, node) };

      try_leg (self, best, best->first - 1, ends, node);
      if (node % stride == 0)
        try_legs_near (self, best, ends[0], ends, node);
    }
}

/* Three turns exchange two stretches that follow each other. */
static void
carry_out (const Route *self, const Move *move)
{
  guint    n       = move->last - move->first + 1;
  gboolean is_back = move->leg < move->first;
  guint    first = is_back ? move->leg + 1 : move->first, last = is_back ? move->last : move->leg;
  guint    place = is_back ? first : last - n + 1;

  turn_round (self, first, last);
  turn_round (self, is_back ? first + n : first, is_back ? last : last - n);
  if (! move->is_turned)
    turn_round (self, place, place + n - 1);
}

static gboolean
try_moving (const Route *self, guint first, guint last)
{
  TesseraStop *stop    = stop_at (self, first);
  gboolean     is_loop = first == last && stop->down == stop->up;
  TesseraPoint ends[]  = { leg_end (self, first - 1), leg_start (self, last) };
  Move         best    = { first, last };

  best.detour = measure_detour (self, &best, first - 1, ends[0], ends[1]);
  if (is_loop)
    try_nodes (self, &best);
  for (gint i = 0; i < 2 && ! is_loop; i++)
    try_legs_near (self, &best, ends[i], ends, 0);
  if (best.is_found && is_loop)
    stop->down = stop->up = best.node;
  if (best.is_found)
    carry_out (self, &best);
  return best.is_found;
}

static GArray *
list_ends (const Route *self)
{
  GArray *ends = g_array_new (FALSE, FALSE, sizeof (TesseraEnd));

  for (guint place = 1; place <= self->stops->len; place++)
    {
      const TesseraStop *stop = stop_at (self, place);

      g_array_append_vals (ends, &(TesseraEnd){ leg_end (self, place - 1), stop->line }, 1);
      if (stop->up != stop->down)
        g_array_append_vals (ends, &(TesseraEnd){ leg_start (self, place), stop->line }, 1);
    }
  return ends;
}

/* Returns whether the route has become shorter. */
static gboolean
go_through_stops (Route *self)
{
  gboolean gained = FALSE;

  self->tree = tessera_end_tree_new (list_ends (self));
  for (guint place = 1; place <= self->stops->len; place++)
    {
      gboolean *is_settled = &self->is_settled[stop_at (self, place)->line];

      if (*is_settled)
        continue;
      *is_settled = TRUE;
      gained |= try_turning (self, place - 1, leg_end (self, place - 1));
      gained |= try_turning (self, place, leg_start (self, place));
      for (guint last = place; last < MIN (place + MOST_MOVED_STOPS, self->stops->len + 1); last++)
        gained |= try_moving (self, place, last);
    }
  tessera_end_tree_clear (&self->tree);
  return gained;
}

void
tessera_route_shorten (GArray *stops, const TesseraPolylines *lines, TesseraPoint start)
{
  Route self = { lines, start, stops };

  if (stops->len > MOST_STOPS)
    return;
  self.places     = g_new (guint, lines->lines->len);
  self.is_settled = g_new0 (gboolean, lines->lines->len);
  for (guint place = 1; place <= stops->len; place++)
    self.places[stop_at (&self, place)->line] = place;
  for (gint round = 0; round < MOST_ROUNDS && go_through_stops (&self); round++)
    continue;
  g_free (self.places);
  g_free (self.is_settled);
}
