/* Colours flats by the dabs that lie in them. */
#include "filters/flats/dabs.h"

#include "ops/label-sets.h"
#include "ops/sets.h"

/* A dab has only slipped over a line if less than this share of it is there, in a region that is so
 * many times as large as the one that has most of it.
 */
#define SLIPPED_SHARE 0.2
#define SLIPPED_SIZE 4

/* What is known of a region. */
typedef struct
{
  guint32  owner;   /* a dab that has more of its pixels here than anywhere else */
  guint32  visitor; /* of the other dabs, the one with the most pixels here */
  guint32  visited; /* how many those are */
  guint32  counted; /* of the dab that is being looked at */
  gboolean is_contested;
} Claims;

typedef struct
{
  TesseraFlats      *flats;
  const TesseraDabs *dabs;
  guint32           *map;
  Claims            *claims;
  guint32           *homes; /* of each dab: the region that has most of it */
} Hints;

/* Counts a dab's pixels in each region, and returns those regions.  One under a line counts little.
 */
static GArray *
count_pixels (const Hints *self, const Run *first, const Run *end, gdouble *sum)
{
  GArray *regions = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (const Run *run = first; run < end; run++)
    for (gint x = run->left; x < run->right; x++)
      {
        gsize   pixel  = (gsize) run->y * self->flats->walls.width + x;
        guint32 weight = self->flats->walls.opacity[pixel] == TESSERA_WALL_OF_INK ? 1 : 8;

        if (self->claims[self->map[pixel]].counted == 0)
          g_array_append_val (regions, self->map[pixel]);
        self->claims[self->map[pixel]].counted += weight;
        *sum += weight;
      }
  return regions;
}

static void
claim_regions (const Hints *self, guint32 dab, const Run *first, const Run *end)
{
  gdouble            sum     = 0;
  g_autoptr (GArray) regions = count_pixels (self, first, end, &sum);
  const guint32     *all = (const guint32 *) regions->data, *areas = self->flats->areas;
  guint32            home = 0;

  for (guint i = 0; i < regions->len; i++)
    home = self->claims[all[i]].counted > self->claims[home].counted ? all[i] : home;
  self->homes[dab] = home;
  if (! self->claims[home].owner)
    self->claims[home].owner = dab;
  self->claims[home].is_contested |= ! tessera_color_equal (
      &self->dabs->colors[dab], &self->dabs->colors[self->claims[home].owner]);
  for (guint i = 0; i < regions->len; i++)
    {
      Claims *own = &self->claims[all[i]];

      if (own->counted > own->visited
          && (own->counted >= SLIPPED_SHARE * sum || areas[all[i]] / SLIPPED_SIZE < areas[home]))
        own->visitor = dab, own->visited = own->counted;
      own->counted = 0;
    }
}

/* A watershed of the distances from the lines.  Each dab floods the widest places first, so two of
 * them meet where the way between them is narrowest.
 */
typedef struct
{
  const Hints *hints;
  guint16     *distances;
  GArray     **waiting; /* for each distance: pixels that have their dab, and may pass it on */
} Flood;

/* In the map, the number of a dab's part comes after those of the regions. */
static void
take_pixel (const Flood *self, guint32 pixel, guint32 dab, guint level)
{
  level = MIN (level, self->distances[pixel]);
  if (! self->waiting[level])
    self->waiting[level] = g_array_new (FALSE, FALSE, sizeof pixel);
  g_array_append_val (self->waiting[level], pixel);
  self->hints->map[pixel] = self->hints->flats->count + dab;
}

/* A dab near a line would be overrun by one in the open, so it first claims the way to the middle
 * of its own room.
 */
static void
climb (const Flood *self, guint32 pixel, guint32 dab)
{
  for (guint32 next = pixel;; pixel = next)
    {
      guint32 near[4], beyond[4];

      tessera_flats_list_neighbours (self->hints->flats, pixel, near);
      for (gint way = 0; way < 4; way++)
        {
          tessera_flats_list_neighbours (self->hints->flats, near[way], beyond);
          for (gint k = 0; k < 4; k++)
            next = self->distances[near[way]] > 0
                           && self->distances[beyond[k]] > self->distances[next]
                       ? beyond[k]
                       : next;
        }
      if (self->hints->map[next] == self->hints->homes[dab])
        take_pixel (self, next, dab, G_MAXUINT16);
      else if (next == pixel || self->hints->map[next] != self->hints->flats->count + dab)
        return;
    }
}

static void
flood_level (const Flood *self, guint level)
{
  const Hints *hints = self->hints;

  for (guint i = 0; self->waiting[level] && i < self->waiting[level]->len; i++)
    {
      guint32 pixel = g_array_index (self->waiting[level], guint32, i), near[4];
      guint32 dab   = hints->map[pixel] - hints->flats->count;

      tessera_flats_list_neighbours (hints->flats, pixel, near);
      for (gint way = 0; way < 4; way++)
        if (hints->map[near[way]] == hints->homes[dab])
          take_pixel (self, near[way], dab, level);
    }
  g_clear_pointer (&self->waiting[level], g_array_unref);
}

static void
divide_contested (const Hints *self)
{
  const TesseraLabels *dabs      = &self->dabs->pixels;
  g_autofree guint16  *distances = tessera_line_art_find_distances (
       &self->flats->walls, TESSERA_WALL_OF_INK, TESSERA_WALL_OF_INK);
  g_autofree GArray **waiting = g_new0 (GArray *, G_MAXUINT16 + 1);
  Flood               flood   = { self, distances, waiting };

  for (guint32 i = 1; i < dabs->end; i++)
    for (gint x = dabs->runs[i].left; x < dabs->runs[i].right; x++)
      {
        guint32 pixel = (guint32) dabs->runs[i].y * dabs->area.width + x,
                home  = self->homes[dabs->labels[i]];

        if (self->map[pixel] == home && self->claims[home].is_contested)
          take_pixel (&flood, pixel, dabs->labels[i], G_MAXUINT16);
      }
  for (guint32 i = 1; i < dabs->end; i++)
    if (self->claims[self->homes[dabs->labels[i]]].is_contested)
      climb (&flood, (guint32) dabs->runs[i].y * dabs->area.width + dabs->runs[i].left,
             dabs->labels[i]);
  for (guint level = G_MAXUINT16 + 1; level-- > 0;)
    flood_level (&flood, level);
}

/* A region's first dab takes over its number, and each of another colour gets a new one. */
static void
number_parts (const Hints *self)
{
  TesseraFlats       *flats   = self->flats;
  guint32             regions = flats->count, dabs = self->dabs->pixels.pieces;
  g_autofree guint32 *numbers = tessera_sets_new (regions + dabs);

  flats->colors = g_renew (TesseraColor, flats->colors, regions + dabs + 1);
  for (guint32 dab = 1; dab <= dabs; dab++)
    if (tessera_color_equal (&self->dabs->colors[dab], &flats->colors[self->homes[dab]]))
      numbers[regions + dab] = self->homes[dab];
    else
      flats->colors[numbers[regions + dab] = ++flats->count] = self->dabs->colors[dab];
  for (gsize i = 0; i < (gsize) flats->walls.width * flats->walls.height; i++)
    self->map[i] = numbers[self->map[i]];
}

void
tessera_flats_color_by_dabs (TesseraFlats *self, const TesseraDabs *dabs)
{
  g_auto (TesseraGroupedRuns) runs   = tessera_labels_group (&dabs->pixels);
  g_autofree Claims          *claims = g_new0 (Claims, self->count + 1);
  g_autofree guint32         *homes  = g_new0 (guint32, dabs->pixels.pieces + 1);
  Hints                       hints  = { self, dabs, (guint32 *) self->map->pixels, claims, homes };
  gboolean                    is_contested = FALSE;

  for (guint32 dab = 1; dab <= dabs->pixels.pieces; dab++)
    claim_regions (&hints, dab, runs.runs + runs.ends[dab - 1], runs.runs + runs.ends[dab]);
  self->colors = g_new0 (TesseraColor, self->count + 1);
  for (guint32 region = 1; region <= self->count; region++)
    {
      guint32 dab = claims[region].owner ? claims[region].owner : claims[region].visitor;

      self->colors[region] = dab ? dabs->colors[dab] : (TesseraColor){ { 1, 1, 1, 1 } };
      is_contested |= claims[region].is_contested;
    }
  if (! is_contested)
    return;
  divide_contested (&hints);
  number_parts (&hints);
}
