#include "filters/objects/editor.h"

#include <math.h>

#include "ops/cut-runs.h"
#include "ops/medians.h"
#include "ops/spot.h"

/* Where there is no object to go by, the typical one has this radius. */
#define USUAL_RADIUS 8.0
/* A spot is looked for within so many typical radii, and then as many times as far again. */
#define RADII_SEARCHED 4
#define LEAST_REACH 16
#define MOST_REACH 1000
/* A drag that overshoots must not shave a neighbour.  So the first tries cut off only parts that
 * are at least this share of their object. */
#define PART_OF_SLIVER 0.05
/* In pixels.  A ragged outline that the line grazes leaves such crumbs. */
#define LEAST_PART 4

static const TesseraLabels *
get_pieces (const TesseraEditor *self)
{
  return &self->counting->found->pieces;
}

gint
tessera_compare_runs (gconstpointer a, gconstpointer b)
{
  const Run *one = a, *other = b;

  return one->y != other->y ? one->y - other->y : one->left - other->left;
}

guint32
tessera_thing_count_pixels (const TesseraThing *self)
{
  guint32 count = 0;

  for (guint i = 0; i < self->runs->len; i++)
    count += g_array_index (self->runs, Run, i).right - g_array_index (self->runs, Run, i).left;
  return count;
}

static void
add_runs (TesseraThing *self, const Run *runs, guint n)
{
  for (const Run *run = runs; run < runs + n; run++)
    {
      TesseraRect own = { run->left, run->y, run->right - run->left, 1 };

      self->box = self->box.width ? tessera_rect_join (&self->box, &own) : own;
    }
  g_array_sort (g_array_append_vals (self->runs, runs, n), tessera_compare_runs);
}

static void
drop_runs (TesseraThing *self)
{
  g_array_set_size (self->runs, 0);
  self->box = (TesseraRect){ 0 };
}

static gboolean
has_pixel (const TesseraThing *self, gint x, gint y)
{
  if (! tessera_rect_intersect (&self->box, &(TesseraRect){ x, y, 1, 1 }).width)
    return FALSE;
  for (guint first = 0, end = self->runs->len; first < end;)
    {
      guint      middle = (first + end) / 2;
      const Run *run    = &g_array_index (self->runs, Run, middle);

      if (run->y == y && run->left <= x && x < run->right)
        return TRUE;
      if (tessera_compare_runs (run, &(Run){ x, x, y }) < 0)
        first = middle + 1;
      else
        end = middle;
    }
  return FALSE;
}

static void
free_thing (gpointer thing)
{
  g_array_unref (((TesseraThing *) thing)->runs);
  g_free (thing);
}

static TesseraThing *
add_thing (const TesseraEditor *self, guint32 region)
{
  TesseraThing thing = { g_array_new (FALSE, FALSE, sizeof (Run)), .region = region };

  g_ptr_array_add (self->all, g_memdup2 (&thing, sizeof thing));
  return self->all->pdata[self->all->len - 1];
}

gboolean
tessera_editor_has_changed (const TesseraEditor *self, guint32 piece)
{
  return self->of_piece[piece] && self->of_piece[piece]->is_changed;
}

static TesseraThing *
look_at_piece (const TesseraEditor *self, guint32 piece)
{
  const guint32 *ends  = self->grouped.ends;
  TesseraThing  *thing = self->of_piece[piece];

  if (thing)
    return thing;
  thing = self->of_piece[piece]
      = add_thing (self, tessera_verdict_on (self->objects, piece)->region);
  thing->piece     = piece;
  thing->number    = self->numbers[piece];
  thing->is_object = thing->number > 0;
  add_runs (thing, self->grouped.runs + ends[piece - 1], ends[piece] - ends[piece - 1]);
  return thing;
}

static guint32
get_label (const TesseraEditor *self, const TesseraLabels *labels, gint x, gint y)
{
  return tessera_labels_get (labels, get_pieces (self)->area.x + x, get_pieces (self)->area.y + y);
}

/* NULL if there is none. */
static TesseraThing *
find_thing (const TesseraEditor *self, TesseraPoint place)
{
  gint    x = (gint) floor (place.x), y = (gint) floor (place.y);
  guint32 piece = get_label (self, get_pieces (self), x, y);

  if (piece && ! tessera_editor_has_changed (self, piece))
    return look_at_piece (self, piece);
  for (guint i = 0; i < self->changed->len; i++)
    if (has_pixel (self->changed->pdata[i], x, y))
      return self->changed->pdata[i];
  return NULL;
}

static void
change (TesseraEditor *self, TesseraThing *thing, gboolean is_object)
{
  if (! thing->is_changed)
    g_ptr_array_add (self->changed, thing);
  thing->is_changed = TRUE;
  thing->is_object  = is_object;
  if (is_object && ! thing->number)
    thing->number = ++self->last_number;
}

static void
absorb (TesseraEditor *self, TesseraThing *thing, TesseraThing *other)
{
  add_runs (thing, (const Run *) other->runs->data, other->runs->len);
  drop_runs (other);
  change (self, other, FALSE);
}

static gdouble
find_typical_radius (const TesseraRows *rows)
{
  g_autofree gfloat *counts = g_new (gfloat, rows->rows->len + 1);

  for (guint i = 0; i < rows->rows->len; i++)
    counts[i] = (gfloat) tessera_object_at (rows, i)->count;
  return rows->rows->len ? sqrt (tessera_median_of (counts, rows->rows->len) / G_PI) : USUAL_RADIUS;
}

/* The number of a pixel's region from 1, or 0.  A single region does not confine the user. */
static guint32
get_region (const TesseraEditor *self, gint x, gint y)
{
  const TesseraRegions *regions = &self->counting->found->regions;

  return tessera_regions_count_rows (regions) > 1 ? get_label (self, &regions->pixels, x, y) : 1;
}

static gboolean
is_speck (const TesseraEditor *self, const TesseraThing *thing)
{
  return ! thing->is_changed && tessera_piece_is_too_small (self->objects, thing->piece);
}

/* A faint object often has a few pixels that match, so specks count as its ground. */
static void
open_window (const TesseraEditor *self, TesseraSpot *spot, gint x, gint y, gint reach)
{
  const TesseraRect *area = &get_pieces (self)->area;
  TesseraRect        around
      = tessera_rect_grow ((TesseraRect){ area->x + x, area->y + y, 1, 1 }, reach, reach);
  guint32 region = get_region (self, x, y);
  guint8 *mark;

  spot->window = tessera_rect_intersect (&around, area);
  spot->x      = area->x + x - spot->window.x;
  spot->y      = area->y + y - spot->window.y;
  spot->marks = mark = g_realloc (spot->marks, (gsize) spot->window.width * spot->window.height);
  for (gint v = y - spot->y; v < y - spot->y + spot->window.height; v++)
    for (gint u = x - spot->x; u < x - spot->x + spot->window.width; u++)
      {
        const TesseraThing *thing   = find_thing (self, (TesseraPoint){ u, v });
        gboolean            is_free = ! thing || is_speck (self, thing);

        *mark++ = is_free && get_region (self, u, v) == region ? TESSERA_SPOT_GROUND
                                                               : TESSERA_SPOT_TAKEN;
      }
}

/* It takes the specks that the spot covers along with it, whole. */
static void
take_spot (TesseraEditor *self, TesseraThing *thing, const TesseraSpot *spot)
{
  const TesseraRect    *area   = &get_pieces (self)->area;
  const guint8         *mark   = spot->marks;
  g_autoptr (GArray)    runs   = g_array_new (FALSE, FALSE, sizeof (Run));
  g_autoptr (GPtrArray) specks = g_ptr_array_new ();

  for (gint y = spot->window.y - area->y; y < spot->window.y - area->y + spot->window.height; y++)
    for (gint x = spot->window.x - area->x; x < spot->window.x - area->x + spot->window.width; x++)
      if (*mark++ == TESSERA_SPOT_INSIDE)
        {
          TesseraThing *speck = find_thing (self, (TesseraPoint){ x, y });
          Run          *last  = runs->len ? &g_array_index (runs, Run, runs->len - 1) : NULL;

          if (speck && ! g_ptr_array_find (specks, speck, NULL))
            g_ptr_array_add (specks, speck);
          else if (! speck && last && last->y == y && last->right == x)
            last->right++;
          else if (! speck)
            g_array_append_vals (runs, (&(Run){ x, x + 1, y }), 1);
        }
  add_runs (thing, (const Run *) runs->data, runs->len);
  for (guint i = 0; i < specks->len; i++)
    absorb (self, thing, specks->pdata[i]);
}

/* Blurring makes even a crisp speck a little larger. */
static gboolean
is_much_larger (const TesseraSpot *spot, const TesseraThing *speck)
{
  gsize count = 0;

  for (gsize i = 0; i < (gsize) spot->window.width * spot->window.height; i++)
    count += spot->marks[i] == TESSERA_SPOT_INSIDE;
  return count > 3 * ((gsize) tessera_thing_count_pixels (speck) + 3);
}

/* NULL if the pixel is outside the area, or between the regions.  A `speck` that is there already
 * is returned itself, unless it is only the top of the spot.
 */
static TesseraThing *
outline_spot (TesseraEditor *self, gint x, gint y, TesseraThing *speck)
{
  const TesseraRect    *area   = &get_pieces (self)->area;
  const TesseraSurface *pixels = self->counting->job->source.pixels;
  gdouble               radius = find_typical_radius (self->objects->rows);
  gint                  reach  = (gint) CLAMP (RADII_SEARCHED * radius, LEAST_REACH, MOST_REACH);
  TesseraSpot           spot   = { .longest_cut = 2 * reach };
  gboolean              found  = FALSE;
  TesseraThing         *thing  = speck;

  if (x < 0 || y < 0 || x >= area->width || y >= area->height || ! get_region (self, x, y))
    return speck;
  for (gint round = 0; round < 2 && ! found; round++)
    {
      open_window (self, &spot, x, y, round ? MIN (RADII_SEARCHED * reach, MOST_REACH) : reach);
      found = tessera_spot_find (&spot, pixels);
    }
  if (! found && ! speck)
    {
      tessera_spot_draw_disc (&spot, radius);
      self->discs++;
    }
  if (! speck || is_much_larger (&spot, speck))
    take_spot (self, thing = add_thing (self, get_region (self, x, y) - 1), &spot);
  g_free (spot.marks);
  return thing;
}

static gboolean
add (TesseraEditor *self, TesseraPoint place)
{
  TesseraThing *thing = find_thing (self, place);

  if (! thing || is_speck (self, thing))
    thing = outline_spot (self, (gint) floor (place.x), (gint) floor (place.y), thing);
  if (! thing || thing->is_object)
    return FALSE;
  change (self, thing, TRUE);
  return TRUE;
}

static gboolean
remove_object (TesseraEditor *self, TesseraPoint place)
{
  TesseraThing *thing = find_thing (self, place);

  if (! thing || ! thing->is_object)
    return FALSE;
  change (self, thing, FALSE);
  return TRUE;
}

/* The lower number stays. */
static gboolean
join (TesseraEditor *self, TesseraPoint from, TesseraPoint to)
{
  TesseraThing *one = find_thing (self, from), *other = find_thing (self, to);
  gboolean      swaps;

  if (! one || ! other || one == other)
    return FALSE;
  swaps = other->is_object && (! one->is_object || other->number < one->number);
  absorb (self, swaps ? other : one, swaps ? one : other);
  change (self, swaps ? other : one, TRUE);
  return TRUE;
}

static TesseraPoint
step_along (TesseraPoint from, TesseraPoint to, gdouble distance)
{
  gdouble share = distance / tessera_points_distance (from, to);

  return (TesseraPoint){ from.x + share * (to.x - from.x), from.y + share * (to.y - from.y) };
}

static GPtrArray *
list_objects_along (const TesseraEditor *self, TesseraPoint from, TesseraPoint to)
{
  GPtrArray *things = g_ptr_array_new ();
  gint       steps  = (gint) (2 * tessera_points_distance (from, to));

  for (gint i = 0; i <= steps; i++)
    {
      TesseraThing *thing = find_thing (self, step_along (from, to, i / 2.0));

      if (thing && thing->is_object && ! g_ptr_array_find (things, thing, NULL))
        g_ptr_array_add (things, thing);
    }
  return things;
}

/* Where a line that ends inside the thing would leave it. */
static TesseraPoint
extend (const TesseraThing *thing, TesseraPoint from, TesseraPoint to)
{
  TesseraPoint end = to;

  for (gint i = 1; has_pixel (thing, (gint) floor (end.x), (gint) floor (end.y)); i++)
    end = step_along (to, from, -i);
  return end;
}

/* The largest part keeps the number. */
static gboolean
cut_thing (TesseraEditor *self, TesseraThing *thing, const TesseraCutLine *line)
{
  g_autoptr (GPtrArray) parts   = tessera_runs_cut (thing->runs, line);
  guint                 largest = 0;

  if (! parts)
    return FALSE;
  for (guint i = 1; i < parts->len; i++)
    if (tessera_thing_count_pixels (&(TesseraThing){ parts->pdata[i] })
        > tessera_thing_count_pixels (&(TesseraThing){ parts->pdata[largest] }))
      largest = i;
  drop_runs (thing);
  for (guint i = 0; i < parts->len; i++)
    {
      const GArray *runs = parts->pdata[i];
      TesseraThing *part = i == largest ? thing : add_thing (self, thing->region);

      add_runs (part, (const Run *) runs->data, runs->len);
      change (self, part, TRUE);
    }
  return TRUE;
}

/* Only a line that would otherwise cut nothing is made longer, and then may cut off slivers. */
static gboolean
cut (TesseraEditor *self, TesseraPoint from, TesseraPoint to)
{
  g_autoptr (GPtrArray) things = NULL;
  gboolean              any    = FALSE;

  if (tessera_points_distance (from, to) < 1)
    return FALSE;
  things = list_objects_along (self, from, to);
  for (gint round = 0; round < 3 && ! any; round++)
    for (guint i = 0; i < things->len; i++)
      {
        TesseraThing *thing = things->pdata[i];

        any |= cut_thing (
            self, thing,
            &(TesseraCutLine){
                round ? extend (thing, to, from) : from, round ? extend (thing, from, to) : to,
                self->counting->found->diagonal,
                fmax (round < 2 ? PART_OF_SLIVER * tessera_thing_count_pixels (thing) : 0,
                      LEAST_PART) });
      }
  return any;
}

gboolean
tessera_editor_apply (TesseraEditor *self, TesseraEdit edit)
{
  const TesseraRect *area = &get_pieces (self)->area;
  TesseraPoint       from = { edit.from.x - area->x, edit.from.y - area->y },
               to         = { edit.to.x - area->x, edit.to.y - area->y };

  switch (edit.kind)
    {
    case TESSERA_EDIT_ADD:
      return add (self, from);
    case TESSERA_EDIT_REMOVE:
      return remove_object (self, from);
    case TESSERA_EDIT_JOIN:
      return join (self, from, to);
    default:
      return cut (self, from, to);
    }
}

TesseraEditor
tessera_editor_new (const TesseraObjects *objects, const TesseraCounting *counting)
{
  const TesseraLabels *pieces = &counting->found->pieces;
  TesseraEditor        self   = { objects,
                                  counting,
                                  tessera_labels_group (pieces),
                                  g_new0 (guint32, pieces->pieces + 1),
                                  g_new0 (TesseraThing *, pieces->pieces + 1),
                                  g_ptr_array_new_with_free_func (free_thing),
                                  g_ptr_array_new (),
                                  objects->labels.pieces };

  for (guint32 i = 0; i < objects->labels.pieces; i++)
    self.numbers[tessera_object_at (objects->rows, i)->piece] = i + 1;
  return self;
}

void
tessera_editor_clear (TesseraEditor *self)
{
  tessera_grouped_runs_clear (&self->grouped);
  g_free (self->numbers);
  g_free ((gpointer) self->of_piece);
  g_ptr_array_unref (self->all);
  g_ptr_array_unref (self->changed);
}
