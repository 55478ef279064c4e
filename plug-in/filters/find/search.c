#include "filters/find/search.h"

#include <math.h>

/* From one level to the next.  A model's is that of OpenCV's detectMultiScale. */
#define MODEL_RATIO 1.05
#define EXAMPLE_RATIO 1.08

/* Pixels of a level in a strip: what stays in a processor's cache, and what fills a GPU. */
#define STRIP_PIXELS(gpu) ((gpu) ? 8e6 : 4e5)
/* Blocks that one launch scores, for each compute unit.  It keeps a launch short. */
#define MOST_SCORED 4e6

typedef struct
{
  TesseraLevel level;
  gdouble      scale;
} Size;

/* Along one axis: where a level starts and how long it is, if windows lie a stride apart with one
 * centred on `anchor`.  The box may reach a cell past the picture's edge.
 */
static gint
lay_out_axis (gdouble length, gdouble anchor, gdouble box, gint room, gdouble step, gdouble *start)
{
  gdouble stride = USUAL_CELL / 2.0 * step, margin = fmax (box / 2 - USUAL_CELL * step, 0);
  gdouble first = ceil ((margin - anchor) / stride),
          last  = floor ((length - margin - anchor) / stride);

  *start = anchor + first * stride - room * step / 2;
  return box > length + 0.01 || last < first ? 0 : (gint) (last - first) * (USUAL_CELL / 2) + room;
}

static void
add_size (const TesseraSearch *self, gdouble scale, GArray *sizes)
{
  const TesseraWindow *window = &self->window;
  gdouble              step = window->step * scale, least = fmin (window->width, window->height);
  TesseraLevel         level = { .step_x = step, .step_y = step };

  if (self->for_model)
    {
      level.width  = (gint) rint (self->area.width / scale);
      level.height = (gint) rint (self->area.height / scale);
      level.step_x = (gdouble) self->area.width / level.width;
      level.step_y = (gdouble) self->area.height / level.height;
    }
  else
    {
      level.width  = lay_out_axis (self->area.width, self->anchor.x,
                                   scale * (window->turns > 1 ? least : window->width),
                                   window->room_width, step, &level.x);
      level.height = lay_out_axis (self->area.height, self->anchor.y,
                                   scale * (window->turns > 1 ? least : window->height),
                                   window->room_height, step, &level.y);
    }
  if (level.width >= window->room_width && level.height >= window->room_height)
    g_array_append_vals (sizes, &(Size){ level, scale }, 1);
}

/* The scales after `from`, evenly up to `to`. */
static void
add_sizes_up_to (const TesseraSearch *self, gdouble from, gdouble to, GArray *sizes)
{
  gint n = (gint) ceil (log (to / from) / log (EXAMPLE_RATIO));

  for (gint i = 1; i <= n; i++)
    add_size (self, i < n ? from * pow (to / from, (gdouble) i / n) : to, sizes);
}

/* Scale 1 is among them wherever it is in their range. */
static GArray *
list_sizes (const TesseraSearch *self)
{
  GArray *sizes  = g_array_new (FALSE, FALSE, sizeof (Size));
  gdouble middle = CLAMP (1, self->min_scale, self->max_scale);

  if (self->for_model)
    {
      gdouble most = fmin (self->max_scale, self->area.width / self->window.width + 1);

      for (gint k = (gint) ceil (log (self->min_scale / middle) / log (MODEL_RATIO) - 1e-9);
           middle * pow (MODEL_RATIO, k) <= most + 1e-9; k++)
        add_size (self, middle * pow (MODEL_RATIO, k), sizes);
      return sizes;
    }
  add_size (self, self->min_scale, sizes);
  add_sizes_up_to (self, self->min_scale, middle, sizes);
  add_sizes_up_to (self, middle, self->max_scale, sizes);
  return sizes;
}

static gdouble
sum_pixels (const GArray *sizes)
{
  gdouble pixels = 0;

  for (guint i = 0; i < sizes->len; i++)
    pixels += (gdouble) g_array_index (sizes, Size, i).level.width
              * g_array_index (sizes, Size, i).level.height;
  return pixels;
}

gdouble
tessera_search_estimate (const TesseraSearch *self)
{
  g_autoptr (GArray) sizes = list_sizes (self);

  return sum_pixels (sizes)
         * (self->for_model ? 5e-9 + 4e-13 * tessera_window_count_weights (&self->window)
                            : 8e-9 + 1.5e-9 * self->window.turns);
}

typedef struct
{
  const TesseraSearch  *search;
  const TesseraSource  *source;
  TesseraPyramid       *pyramid;
  const TesseraPattern *pattern;
  TesseraCandidates    *found;
  TesseraBitmap        *selection;
  TesseraBuffer        *parts, *firsts, *blocks, *listed, *count;
  gdouble               done, pixels;
} Scan;

static gboolean
is_selected (const Scan *self, const TesseraHit *hit)
{
  const TesseraRect *area = &self->search->area;
  gint               x    = CLAMP ((gint) hit->x - area->x, 0, area->width - 1);
  gint               y    = CLAMP ((gint) hit->y - area->y, 0, area->height - 1);

  return ! self->selection
         || tessera_get_fraction (self->selection->pixels + y * self->selection->stride,
                                  self->selection->surface.format.depth, x)
                >= 0.5;
}

/* What is kept does not depend on when this is done, since it is always the best of all. */
static void
keep_best (TesseraCandidates *found)
{
  tessera_hits_sort (found->hits);
  if (found->hits->len <= found->most)
    return;
  g_array_set_size (found->hits, found->most);
  found->least = g_array_index (found->hits, TesseraHit, found->most - 1).score;
}

static void
take_candidates (Scan *self, const Size *size)
{
  const TesseraWindow *window = &self->search->window;
  const TesseraLevel  *level  = &size->level;
  gint                 stride = tessera_pyramid_get_stride (self->pyramid);
  guint32             *count  = tessera_buffer_download (self->count, sizeof *count);
  const Candidate     *listed = tessera_buffer_download (self->listed, *count * sizeof *listed);

  for (guint32 i = 0; i < *count; i++)
    {
      TesseraHit hit = {
        self->search->area.x + level->x
            + (listed[i].column * stride + window->room_width / 2.0) * level->step_x,
        self->search->area.y + level->y
            + (listed[i].row * stride + window->room_height / 2.0) * level->step_y,
        (gfloat) (window->width * size->scale),
        (gfloat) (window->height * size->scale),
        (gfloat) tessera_window_get_angle (window, listed[i].turn),
        (gfloat) size->scale,
        listed[i].score,
      };

      if (is_selected (self, &hit))
        g_array_append_val (self->found->hits, hit);
    }
  if (*count > 0)
    {
      *count = 0;
      tessera_buffer_upload (self->count, sizeof *count);
    }
  if (self->found->hits->len > 2 * self->found->most)
    keep_best (self->found);
}

static void
score_rows (Scan *self, const BlockShape *shape, gint across, gint first_row, gint rows)
{
  TesseraDevice *device = self->source->device;
  ScoreArgs      args   = { ! self->search->for_model,
                            self->search->window.turns,
                            across,
                            first_row,
                            shape->pitch,
                            shape->ring,
                            self->pattern->bias,
                            self->found->least,
                            self->pattern->norm / 2 };

  tessera_device_launch (
      device, &(TesseraLaunch){
                  &tessera_kernel_find_score, .args = &args,
                  .domain.items
                  = TESSERA_DIVIDE_UP (across, SCORE_PACKET_ON (device->tuning.gpu_shape)) * rows,
                  .buffers = { [BUFFER_A]     = self->parts,
                               [BUFFER_PLANE] = self->firsts,
                               [BUFFER_C]     = self->blocks,
                               [BUFFER_OUT]   = self->listed,
                               [BUFFER_TALLY] = self->count } });
}

/* Rows of blocks in a strip. */
static gint
choose_strip (const Scan *self, const TesseraLevel *level)
{
  const TesseraDevice *device = self->source->device;
  gint                 stride = tessera_pyramid_get_stride (self->pyramid);
  gdouble scored = MOST_SCORED * device->units * stride * stride / self->pattern->parts->len;
  /* Votes take 8 bytes a pixel and blocks 10, and each has rows beyond the strip. */
  gdouble pixels = fmin (fmin (STRIP_PIXELS (device->tuning.gpu_shape), scored),
                         (gdouble) device->max_buffer / 32);

  return (gint) CLAMP (pixels / level->width / stride, 1,
                       tessera_pyramid_count_blocks (self->pyramid, level->height));
}

/* Blocks are kept in a ring buffer, which holds a strip's rows and the rows above it
 * that its windows cover.
 */
static gboolean
search_level (Scan *self, const Size *size, GError **error)
{
  const TesseraLevel  *level   = &size->level;
  const TesseraWindow *window  = &self->search->window;
  TesseraPyramid      *pyramid = self->pyramid;
  gint                 rows    = tessera_pyramid_count_blocks (pyramid, level->height);
  gint                 reach   = tessera_pyramid_count_blocks (pyramid, window->room_height) - 1;
  gint                 strip   = choose_strip (self, level);
  BlockShape shape  = tessera_pyramid_get_shape (pyramid, level, MIN (strip + reach, rows));
  gint       across = shape.across - tessera_pyramid_count_blocks (pyramid, window->room_width) + 1;

  tessera_buffer_reserve (&self->blocks, pyramid->device,
                          shape.ring * tessera_blocks_get_row_size (&shape),
                          TESSERA_BUFFER_SCRATCH);
  tessera_buffer_reserve (&self->listed, pyramid->device, sizeof (Candidate) * across * strip,
                          TESSERA_BUFFER_SHARED);
  for (; shape.first_row < rows; shape.first_row += strip)
    {
      gint end = MIN (shape.first_row + strip, rows), first = MAX (shape.first_row - reach, 0);

      tessera_pyramid_describe (pyramid, level, &shape, end - shape.first_row, self->blocks);
      if (end - reach > first)
        {
          score_rows (self, &shape, across, first, end - reach - first);
          take_candidates (self, size);
        }
      self->done += (gdouble) level->width * level->height * (end - shape.first_row) / rows;
      if (! tessera_device_check (pyramid->device, error)
          || ! tessera_progress_report (self->source->progress, fmin (self->done / self->pixels, 1),
                                        error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tessera_search_run (const TesseraSearch  *self,
                    const TesseraSource  *source,
                    TesseraPyramid       *pyramid,
                    const TesseraPattern *pattern,
                    gdouble               share,
                    TesseraCandidates    *found,
                    GError              **error)
{
  g_autoptr (GArray)        sizes     = list_sizes (self);
  g_autoptr (TesseraBitmap) selection = NULL;
  Scan scan = { self, source, pyramid, pattern, found, .pixels = sum_pixels (sizes) };

  if (source->selection)
    {
      selection = tessera_bitmap_new (&self->area, source->selection->format, error);
      if (! selection)
        return FALSE;
      source->selection->read (source->selection, &self->area, selection->pixels,
                               selection->stride);
      scan.selection = selection;
    }
  scan.parts  = tessera_buffer_new_from (source->device, pattern->parts->data,
                                         pattern->parts->len * sizeof (Part));
  scan.firsts = tessera_buffer_new_from (source->device, pattern->firsts, sizeof pattern->firsts);
  scan.count  = tessera_buffer_new_from (source->device, &(guint32){ 0 }, sizeof (guint32));

  tessera_progress_begin (source->progress, share);
  for (guint i = 0; i < sizes->len; i++)
    if (! search_level (&scan, &g_array_index (sizes, Size, i), error))
      return FALSE;
  keep_best (found);
  return TRUE;
}
