#include "ops/flats.h"

#include <math.h>

#include "ops/bridges.h"
#include "ops/label-sets.h"
#include "ops/split.h"

/* No fill passes between the pixels of a wall that is this wide. */
static const TesseraNib for_gaps = { 1.4, TESSERA_WALL_OF_INK - 1 };

/* In the walls, this marks the paper around the end of a line. */
#define NEAR_TIP 1
/* A fainter pixel would hardly be seen over the flats. */
#define FAINTEST_LINE 40

/* The gap that is chosen, as a part of the picture's side, and in widths of its lines. */
#define GAP_OF_SIDE (1.0 / 45)
#define GAP_IN_WIDTHS 8
/* A line that ends beside another is mostly a strand or a fold, so it gets this share of the gap.
 */
#define ASIDE 0.3
/* A narrow place is parted up to this share of the gap, even if no bridge leads over it. */
#define NARROW_OF_GAP 0.5
/* The least region that is chosen is a square of so many widths, or else of this part of the side.
 */
#define SMALL_IN_WIDTHS 4
#define SMALL_OF_SIDE (1.0 / 80)

static guint32 *
get_map (const TesseraFlats *self)
{
  return (guint32 *) self->map->pixels;
}

static void
build_walls (TesseraFlats *self, const TesseraLineArt *lines, gdouble side)
{
  g_auto (TesseraLabels) runs  = tessera_line_art_list_runs (lines, FAINTEST_LINE, 255);
  gdouble                width = tessera_runs_find_usual_width (&runs);
  gdouble                small = fmax (fmin (SMALL_IN_WIDTHS * width, SMALL_OF_SIDE * side), 3);
  gsize                  n     = (gsize) lines->width * lines->height;
  g_autoptr (GArray)     tips  = NULL;

  if (self->gap <= 0)
    self->gap = ceil (
        CLAMP (GAP_IN_WIDTHS * fmax (width, 2.5), GAP_OF_SIDE * side, 3 * GAP_OF_SIDE * side));
  if (self->least_area < 0)
    self->least_area = ceil (small * small);
  self->walls = (TesseraLineArt){ g_malloc (n), lines->width, lines->height };
  for (gsize i = 0; i < n; i++)
    self->walls.opacity[i] = lines->opacity[i] >= FAINTEST_LINE ? TESSERA_WALL_OF_INK : 0;
  tips = tessera_tips_find (&self->walls, &runs, self->gap);
  tessera_line_art_close_gaps (&self->walls, tips,
                               &(TesseraBridging){ self->gap, ASIDE, &for_gaps });
  for (guint i = 0; i < tips->len; i++)
    {
      TesseraPoint end = g_array_index (tips, TesseraTip, i).end;

      if (! g_array_index (tips, TesseraTip, i).is_corner)
        tessera_line_art_draw (&self->walls, (TesseraPoint[]){ end, end, end, end },
                               (TesseraNib){ 2 * width + 5, NEAR_TIP });
    }
  self->line_width = width;
}

/* Some gaps have no line that ends at them, such as those in a dotted line or beside a corner.  So
 * the paper is also parted at each narrow place where it widens on both sides.
 */
static gboolean
part_paper (const TesseraFlats  *self,
            const TesseraSource *source,
            TesseraLabels       *parts,
            GError             **error)
{
  g_auto (TesseraLabels) paper
      = tessera_line_art_list_runs (&self->walls, 0, TESSERA_LEAST_LINE - 1);
  TesseraSplit split
      = { .tolerance = 0.8, .percent = 40, .highest_saddle = self->gap * NARROW_OF_GAP / 2 + 0.5 };

  /* A picture that is all ink is one region. */
  if (paper.end < 2)
    {
      *parts = tessera_labels_fill (&paper.area);
      return TRUE;
    }
  if (! tessera_bits_split (tessera_bits_from_labels (source->device, &paper), source, &split,
                            parts, error))
    return FALSE;
  tessera_labels_number (parts);
  return TRUE;
}

static gboolean
number_paper (TesseraFlats *self, const TesseraSource *source, GError **error)
{
  g_auto (TesseraLabels) paper = { 0 };

  if (! part_paper (self, source, &paper, error))
    return FALSE;
  self->count = paper.pieces;
  self->areas = tessera_labels_count_pixels (&paper);
  for (guint32 i = 1; i < paper.end; i++)
    {
      Run      run = paper.runs[i];
      guint32 *row = get_map (self) + (gsize) run.y * self->walls.width, label = paper.labels[i];

      for (gint x = run.left; x < run.right; x++)
        row[x] = label;
    }
  return TRUE;
}

void
tessera_flats_list_neighbours (const TesseraFlats *self, guint32 pixel, guint32 neighbours[4])
{
  guint32 width = self->walls.width, x = pixel % width, y = pixel / width;

  neighbours[0] = y > 0 ? pixel - width : pixel;
  neighbours[1] = pixel - (x > 0);
  neighbours[2] = pixel + (x + 1 < width);
  neighbours[3] = y + 1 < (guint32) self->walls.height ? pixel + width : pixel;
}

/* The regions advance under the walls a pixel at a time, so they meet in the middle, and each stays
 * in one piece.
 */
static void
grow_under_walls (const TesseraFlats *self, const TesseraLabels *walls)
{
  g_autofree guint32 *counts = tessera_labels_count_pixels (walls);
  g_autofree guint32 *queue  = g_new (guint32, counts[1] + 1);
  guint32            *map    = get_map (self), near[4];
  gsize               n      = 0;

  for (const Run *run = walls->runs + 1; run < walls->runs + walls->end; run++)
    for (gint x = run->left; x < run->right; x++)
      {
        guint32 pixel = (guint32) run->y * self->walls.width + x;

        tessera_flats_list_neighbours (self, pixel, near);
        for (gint way = 0; way < 4 && ! map[pixel]; way++)
          if (self->walls.opacity[near[way]] < TESSERA_LEAST_LINE)
            map[queue[n++] = pixel] = map[near[way]];
      }
  for (gsize i = 0; i < n; i++)
    {
      tessera_flats_list_neighbours (self, queue[i], near);
      for (gint way = 0; way < 4; way++)
        if (! map[near[way]])
          map[queue[n++] = near[way]] = map[queue[i]];
    }
}

static void
compare_pixels (const TesseraFlats *self, gsize one, gsize other, guint32 length)
{
  const guint32 *map  = get_map (self);
  const guint8  *wall = self->walls.opacity;

  if (map[one] != map[other])
    tessera_contacts_add (
        self->contacts,
        (TesseraContact){ { map[one], map[other] },
                          length,
                          MAX (wall[one], wall[other]) < TESSERA_WALL_OF_INK ? length : 0,
                          MAX (wall[one], wall[other]) % TESSERA_WALL_OF_INK > 0 });
}

static void
list_contacts (TesseraFlats *self)
{
  const guint32 *map   = get_map (self);
  gsize          width = self->walls.width, n = width * self->walls.height;

  self->contacts = g_array_new (FALSE, FALSE, sizeof (TesseraContact));
  for (gsize row = 0; row < n; row += width)
    for (gsize i = row, down = row + width < n ? width : 0; i < row + width; i++)
      {
        gsize right = i + (i + 1 < row + width);

        if (map[i] == map[right] && map[i] == map[i + down])
          continue;
        compare_pixels (self, i, right, right > i);
        compare_pixels (self, i, i + down, down > 0);
        compare_pixels (self, i, right + down, 0);
        compare_pixels (self, right, i + down, 0);
      }
  tessera_contacts_add_up (&self->contacts);
}

static void
renumber (TesseraFlats *self, const guint32 *numbers)
{
  g_autofree guint32 *areas = self->areas;
  guint32            *map = get_map (self), before = self->count;
  gsize               n        = (gsize) self->walls.width * self->walls.height;
  g_autoptr (GArray)  contacts = self->contacts;

  self->areas    = g_new0 (guint32, before + 1);
  self->contacts = g_array_new (FALSE, FALSE, sizeof (TesseraContact));
  self->count    = 0;
  for (guint32 i = 1; i <= before; i++)
    {
      self->areas[numbers[i]] += areas[i];
      self->count = MAX (self->count, numbers[i]);
    }
  for (gsize i = 0; i < n; i++)
    map[i] = numbers[map[i]];
  for (guint i = 0; i < contacts->len; i++)
    {
      TesseraContact contact = g_array_index (contacts, TesseraContact, i);

      for (gint k = 0; k < 2; k++)
        contact.regions[k] = numbers[contact.regions[k]];
      tessera_contacts_add (self->contacts, contact);
    }
  tessera_contacts_add_up (&self->contacts);
}

gboolean
tessera_flats_find (TesseraFlats         *self,
                    const TesseraSource  *source,
                    const TesseraLineArt *lines,
                    gdouble               gap,
                    gdouble               least_area,
                    GError              **error)
{
  g_auto (TesseraLabels) walls   = { 0 };
  g_autofree guint32    *numbers = NULL;

  *self
      = (TesseraFlats){ .map = tessera_bitmap_new (&source->area, (TesseraFormat){ 32, 1 }, error),
                        .gap = gap,
                        .least_area = least_area };
  if (! self->map || ! tessera_source_check (source, 0.05, error))
    return FALSE;
  g_assert (lines->width > 0);
  build_walls (self, lines, tessera_source_get_side (source));
  if (! tessera_source_check (source, 0.3, error) || ! number_paper (self, source, error))
    return FALSE;
  walls = tessera_line_art_list_runs (&self->walls, TESSERA_LEAST_LINE, 255);
  grow_under_walls (self, &walls);
  if (! tessera_source_check (source, 0.3, error))
    return FALSE;
  list_contacts (self);
  numbers = tessera_contacts_join_small (self->contacts, self->areas, self->count, self->least_area,
                                         (guint32) (self->line_width / 2));
  renumber (self, numbers);
  return tessera_source_check (source, 0.3, error);
}

gboolean
tessera_flats_copy (TesseraFlats *self, const TesseraFlats *other, GError **error)
{
  const TesseraSurface *map = &other->map->surface;

  *self = *other;
  self->walls.opacity
      = g_memdup2 (other->walls.opacity, (gsize) other->walls.width * other->walls.height);
  self->areas    = g_memdup2 (other->areas, sizeof *other->areas * (other->count + 1));
  self->contacts = g_array_copy (other->contacts);
  self->map      = tessera_bitmap_new (&map->bounds, map->format, error);
  if (self->map)
    map->read (map, &map->bounds, self->map->pixels, self->map->stride);
  return self->map != NULL;
}

void
tessera_flats_clear (TesseraFlats *self)
{
  g_free (self->walls.opacity);
  tessera_bitmap_free (self->map);
  g_free (self->areas);
  g_clear_pointer (&self->contacts, g_array_unref);
  g_free (self->colors);
  *self = (TesseraFlats){ 0 };
}
