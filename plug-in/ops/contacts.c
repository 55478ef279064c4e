#include "ops/contacts.h"

#include <math.h>

#include "ops/sets.h"

/* A region is no more than a bay of its neighbour if it has less than so many times the square of
 * the gap between them.
 */
#define BAY 0.8
/* In choosing a neighbour to join, a closed gap counts for so many times its length of line. */
#define WEIGHT_OF_OPEN 8

/* The channels of a random colour go round in these numbers of levels.  They are primes, so no
 * colour comes twice in two million.
 */
static const gint periods[] = { 127, 131, 137 }, strides[] = { 104, 88, 75 };
/* Neighbours should differ by this much in one channel, which is well over a bucket fill's 15. */
#define APART (48 / 255.0)
#define MOST_TRIES 24

static gint
by_regions (gconstpointer one, gconstpointer other)
{
  const guint32 *a = ((const TesseraContact *) one)->regions,
                *b = ((const TesseraContact *) other)->regions;
  gint k           = a[0] == b[0];

  return (a[k] > b[k]) - (a[k] < b[k]);
}

void
tessera_contacts_add (GArray *contacts, TesseraContact next)
{
  TesseraContact *last
      = contacts->len ? &g_array_index (contacts, TesseraContact, contacts->len - 1) : NULL;

  next = (TesseraContact){ { MIN (next.regions[0], next.regions[1]),
                             MAX (next.regions[0], next.regions[1]) },
                           next.length,
                           next.open,
                           next.has_tip };
  if (last && by_regions (last, &next) == 0)
    {
      last->length += next.length;
      last->open += next.open;
      last->has_tip |= next.has_tip;
    }
  else if (next.regions[0] != next.regions[1])
    g_array_append_val (contacts, next);
}

void
tessera_contacts_add_up (GArray **contacts)
{
  g_autoptr (GArray) all = *contacts;

  *contacts = g_array_new (FALSE, FALSE, sizeof (TesseraContact));
  g_array_sort (all, by_regions);
  for (guint i = 0; i < all->len; i++)
    tessera_contacts_add (*contacts, g_array_index (all, TesseraContact, i));
}

/* The contacts of each region, as a list of their ends.  End 2i + k is that of regions[k] of
 * contact i.  The lists hold an end + 1, and 0 where they stop.
 */
typedef struct
{
  const TesseraContact *contacts;
  guint32              *firsts, *nexts;
} Lists;

static Lists
list_by_region (const GArray *contacts, guint32 count)
{
  Lists made = { (const TesseraContact *) contacts->data, g_new0 (guint32, count + 1),
                 g_new0 (guint32, 2 * contacts->len + 1) };

  for (guint32 end = 0; end < 2 * contacts->len; end++)
    {
      guint32 region = made.contacts[end / 2].regions[end % 2];

      made.nexts[end + 1] = made.firsts[region];
      made.firsts[region] = end + 1;
    }
  return made;
}

static void
clear_lists (Lists *self)
{
  g_free (self->firsts);
  g_free (self->nexts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Lists, clear_lists)

static guint32
get_other (const Lists *self, guint32 entry)
{
  return self->contacts[(entry - 1) / 2].regions[entry % 2];
}

static gint
by_area (gconstpointer one, gconstpointer other, gpointer areas)
{
  guint32 a = ((const guint32 *) areas)[*(const guint32 *) one],
          b = ((const guint32 *) areas)[*(const guint32 *) other];

  return (a > b) - (a < b);
}

/* Returns the regions, the smallest first. */
static GArray *
sort_by_area (const guint32 *areas, guint32 count)
{
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (guint32), count);

  for (guint32 region = 1; region <= count; region++)
    g_array_append_val (order, region);
  g_array_sort_with_data (order, by_area, (gpointer) areas);
  return order;
}

typedef struct
{
  Lists    lists;
  guint32 *parents, *areas; /* the areas are those of the roots */
  gdouble  least_area;
} Joining;

/* Returns 0 if the region stays.  Of two that it could join, the smaller is the likelier to be part
 * of the same thing, and the larger to be the background.
 */
static guint32
choose_neighbour (const Joining *self, guint32 region)
{
  guint32 own = tessera_sets_find (self->parents, region), best = 0;
  gdouble most = 0, area = self->areas[own];

  for (guint32 entry = self->lists.firsts[region]; entry; entry = self->lists.nexts[entry])
    {
      const TesseraContact *contact = &self->lists.contacts[(entry - 1) / 2];
      guint32 other = tessera_sets_find (self->parents, get_other (&self->lists, entry));
      gdouble score = (contact->length + WEIGHT_OF_OPEN * (gdouble) contact->open)
                      / sqrt (sqrt (self->areas[other]));

      if (other != own && score > most
          && area < fmax (self->least_area, BAY * contact->open * contact->open))
        best = other, most = score;
    }
  return best;
}

static void
join (const Joining *self, guint32 one, guint32 other)
{
  guint32 area;

  one   = tessera_sets_find (self->parents, one);
  other = tessera_sets_find (self->parents, other);
  area  = self->areas[one] + (one != other ? self->areas[other] : 0);
  self->areas[tessera_sets_join (self->parents, one, other)] = area;
}

/* Returns whether any has joined another. */
static gboolean
join_once (const Joining *self, const GArray *order)
{
  gboolean has_joined = FALSE;

  for (guint i = 0; i < order->len; i++)
    {
      guint32 region = g_array_index (order, guint32, i), other = choose_neighbour (self, region);

      if (other)
        join (self, region, other);
      has_joined |= other != 0;
    }
  return has_joined;
}

guint32 *
tessera_contacts_join_small (const GArray  *contacts,
                             const guint32 *areas,
                             guint32        count,
                             gdouble        least_area,
                             guint32        widest_slit)
{
  g_auto (Lists)      lists   = list_by_region (contacts, count);
  g_autoptr (GArray)  order   = sort_by_area (areas, count);
  g_autofree guint32 *sums    = g_memdup2 (areas, sizeof *areas * (count + 1));
  guint32            *numbers = tessera_sets_new (count), last = 0;
  Joining             joining = { lists, numbers, sums, least_area };

  for (const TesseraContact *each = lists.contacts; each < lists.contacts + contacts->len; each++)
    if (! each->has_tip && each->open > widest_slit)
      join (&joining, each->regions[0], each->regions[1]);
  for (gboolean goes_on = TRUE; goes_on;)
    goes_on = join_once (&joining, order);
  /* A parent is lower than its child, so it has its number by then. */
  for (guint32 region = 1; region <= count; region++)
    numbers[region] = numbers[region] == region ? ++last : numbers[numbers[region]];
  return numbers;
}

static TesseraColor
make_color (gint64 number)
{
  TesseraColor color = { { 0, 0, 0, 1 } };

  for (gint c = 0; c < 3; c++)
    color.rgba[c] = (gdouble) (250 - number * strides[c] % periods[c]) / 255;
  return color;
}

/* By how much a colour differs from the nearest among the neighbours that have one. */
static gdouble
measure_apart (const Lists        *lists,
               const TesseraColor *colors,
               guint32             region,
               const TesseraColor *color)
{
  gdouble least = 1;

  for (guint32 entry = lists->firsts[region]; entry; entry = lists->nexts[entry])
    {
      const gdouble *other = colors[get_other (lists, entry)].rgba;
      gdouble        most  = 0;

      for (gint c = 0; c < 3; c++)
        most = fmax (most, fabs (other[c] - color->rgba[c]));
      least = other[3] > 0 ? fmin (least, most) : least;
    }
  return least;
}

/* The largest comes first.  It is mostly the background, and gets the first colour, which is pale.
 */
TesseraColor *
tessera_contacts_choose_colors (const GArray *contacts, const guint32 *areas, guint32 count)
{
  g_auto (Lists)     lists  = list_by_region (contacts, count);
  g_autoptr (GArray) order  = sort_by_area (areas, count);
  TesseraColor      *colors = g_new0 (TesseraColor, count + 1);
  gint64             next   = 0;

  for (guint i = count; i-- > 0;)
    {
      guint32 region = g_array_index (order, guint32, i);
      gdouble best   = -1;

      for (gint tries = 0; tries < MOST_TRIES && best < APART; tries++)
        {
          TesseraColor color = make_color (next++);
          gdouble      apart = measure_apart (&lists, colors, region, &color);

          colors[region] = apart > best ? color : colors[region];
          best           = fmax (best, apart);
        }
    }
  return colors;
}
