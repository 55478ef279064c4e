/* The mean level and the mean colour of each object. */
#include "filters/objects/objects.h"

#include <math.h>

#include "base/threads.h"

#define RUNS_FOR_A_THREAD 4096
/* The first cache lines of a run are asked for so many runs before they are needed. */
#define RUNS_AHEAD 8
#define LINES_ASKED_FOR 3

typedef struct
{
  gdouble colors[3], numbers;
} Sums;

typedef struct
{
  const TesseraLabels *labels;
  gint                 channel;     /* whose samples are the numbers; or one of the two below */
  Sums                *sums;        /* by label */
  guint32              first, last; /* of the labels that are added up */
  gboolean             are_whole;   /* the numbers that a kernel makes */
} Summer;

enum
{
  BY_KERNEL = -1,
  BY_LUMA   = -2 /* of whole samples, which the host takes only where the objects are */
};

/* Each depth and number of channels is inlined as a loop of its own.  Returns the sum of the
 * lumas of whole samples, if that is asked for.
 */
static inline __attribute__ ((always_inline)) guint64
add_samples (const guint8 *row,
             gint          depth,
             gint          channels,
             gint          left,
             gint          right,
             gdouble      *sums,
             gboolean      with_lumas)
{
  gint    colors   = channels < 3 ? 1 : 3;
  guint64 whole[3] = { 0 }, lumas = 0;

  for (gint i = left * channels; i < right * channels; i += channels)
    {
      guint32 rgb[3] = { 0 };

      /* Only an unrolled loop keeps the sums in registers. */
#pragma GCC unroll 3
      for (gint c = 0; c < colors; c++)
        if (depth == 32)
          sums[c] += ((const gfloat *) row)[i + c];
        else
          whole[c] += rgb[c] = depth == 8 ? row[i + c] : ((const guint16 *) row)[i + c];
      if (with_lumas)
        lumas += WHOLE_LUMA (rgb[0], rgb[1], rgb[2]);
    }
  for (gint c = 0; c < colors && depth != 32; c++)
    sums[c] += (gdouble) whole[c];
  return lumas;
}

/* Whole numbers add up to the same in any order, and as integers that is several times as quick. */
static void
add_numbers (const gfloat *row, gboolean are_whole, gint left, gint right, gdouble *sum)
{
  gint64 whole = 0;

  for (gint i = left; are_whole && i < right; i++)
    whole += (gint) row[i];
  if (are_whole)
    *sum += (gdouble) whole;
  else
    add_samples ((const guint8 *) row, 32, 1, left, right, sum, FALSE);
}

static guint64
add_colors (const guint8 *row,
            gint          depth,
            gint          channels,
            gint          left,
            gint          right,
            gdouble      *sums,
            gboolean      with_lumas)
{
  if (depth == 8 && channels == 1)
    return add_samples (row, 8, 1, left, right, sums, FALSE);
  if (depth == 8 && channels == 3)
    return with_lumas ? add_samples (row, 8, 3, left, right, sums, TRUE)
                      : add_samples (row, 8, 3, left, right, sums, FALSE);
  return add_samples (row, depth, channels, left, right, sums, with_lumas);
}

/* The processor cannot guess where the next runs lie, and would wait for the memory of each. */
static inline void
prefetch_run (const TesseraLabels *labels,
              guint32              index,
              const TesseraRect   *rect,
              const TesseraPlane  *pixels)
{
  const Run *run = &labels->runs[index];
  gint       x = labels->area.x + run->left - rect->x, y = labels->area.y + run->y - rect->y;
  gint       bytes = (gint) tessera_format_bytes (pixels->format);

  if (x < 0 || y >= rect->height)
    return;
  for (gint at = x * bytes;
       at < MIN (x * bytes + LINES_ASKED_FOR * CACHE_LINE, rect->width * bytes); at += CACHE_LINE)
    __builtin_prefetch (pixels->host + (gsize) y * pixels->stride + at);
}

/* Both planes start at the top left pixel of `rect`.  `numbers` may be NULL. */
static void
sum_rect (const Summer       *self,
          const TesseraRect  *rect,
          const TesseraPlane *pixels,
          const TesseraPlane *numbers)
{
  const TesseraLabels *labels = self->labels;
  gint                 x = rect->x - labels->area.x, top = rect->y - labels->area.y;

  for (gint y = 0; y < rect->height; y++)
    for (guint32 i = tessera_labels_find (labels, x, top + y);
         i < labels->firsts[top + y + 1] && labels->runs[i].left < x + rect->width; i++)
      {
        Sums         *sums  = &self->sums[labels->labels[i]];
        const guint8 *row   = pixels->host + (gsize) y * pixels->stride;
        gint          left  = MAX (labels->runs[i].left - x, 0);
        gint          right = MIN (labels->runs[i].right - x, rect->width);

        prefetch_run (labels, MIN (i + RUNS_AHEAD, labels->end - 1), rect, pixels);
        if (labels->labels[i] < self->first || labels->labels[i] > self->last)
          continue;
        sums->numbers += (gdouble) add_colors (row, pixels->format.depth, pixels->format.channels,
                                               left, right, sums->colors, self->channel == BY_LUMA);
        if (numbers)
          add_numbers ((const gfloat *) (numbers->host + (gsize) y * numbers->stride),
                       self->are_whole, left, right, &sums->numbers);
      }
}

/* The host adds up, since only it has doubles on every machine. */
static void
sum_strip (TesseraStrip *strip, gpointer data)
{
  const Summer *self = data;

  sum_rect (self, &strip->rect, strip->launch.buffers[BUFFER_IN],
            self->channel == BY_KERNEL ? tessera_measure_fetch (strip) : NULL);
}

static TesseraRect
bounds_of (const TesseraRows *rows, guint32 label)
{
  const TesseraObject *object = tessera_object_at (rows, label - 1);

  return (TesseraRect){ (gint) object->left, (gint) object->top, (gint) object->width,
                        (gint) object->height };
}

typedef struct
{
  Summer             summer;
  const TesseraRows *rows;
  TesseraPlane       pixels; /* the source's own rows of the labels' area */
  gint               shares;
} InPlace;

/* Objects with neighbouring labels lie in neighbouring rows, so a thread skips few runs of others.
 */
static void
sum_shares (gint first, gint end, gpointer data)
{
  const InPlace     *self   = data;
  const TesseraRect *area   = &self->summer.labels->area;
  Summer             summer = self->summer;
  TesseraPlane       pixels = self->pixels;
  TesseraRect        rect;

  summer.first = (guint32) ((guint64) summer.labels->pieces * first / self->shares) + 1;
  summer.last  = (guint32) ((guint64) summer.labels->pieces * end / self->shares);
  rect         = bounds_of (self->rows, summer.first);
  for (guint32 label = summer.first + 1; label <= summer.last; label++)
    {
      TesseraRect own = bounds_of (self->rows, label);

      rect = tessera_rect_join (&rect, &own);
    }
  pixels.host += (gsize) (rect.y - area->y) * pixels.stride
                 + (rect.x - area->x) * tessera_format_bytes (pixels.format);
  sum_rect (&summer, &rect, &pixels, NULL);
}

/* Returns FALSE if the source is no bitmap, or a kernel has to make the numbers. */
static gboolean
sum_in_place (const TesseraObjects *self, const TesseraSurface *source, const Summer *summer)
{
  InPlace all
      = { *summer,
          self->rows,
          { .host   = tessera_surface_lend (source, &self->labels.area, 0),
            .format = source->format },
          (gint) CLAMP (self->labels.end / RUNS_FOR_A_THREAD, 1,
                        MIN (self->labels.pieces, (guint) tessera_threads_count_available ())) };

  if (! all.pixels.host || summer->channel == BY_KERNEL)
    return FALSE;
  all.pixels.stride = (gint) ((const TesseraBitmap *) source->data)->stride;
  tessera_threads_share (all.shares, all.shares, sum_shares, &all);
  return TRUE;
}

static const gchar *
describe_color (const TesseraSource *source, const Sums *sums, gdouble count, GStringChunk *texts)
{
  gint              depth = tessera_source_depth (source);
  gdouble           steps = tessera_white (MIN (depth, 16));
  TesseraColor      color = { { 0, 0, 0, 1 } };
  g_autofree gchar *text  = NULL;

  for (gint c = 0; c < 3; c++)
    color.rgba[c] = round (sums->colors[source->pixels->format.channels < 3 ? 0 : c] / count
                           * (steps / tessera_white (depth)))
                    / steps;
  if (isnan (color.rgba[0] + color.rgba[1] + color.rgba[2]))
    return "";
  text = tessera_color_to_text (&color);
  return g_string_chunk_insert (texts, text);
}

static gboolean
sum_one_by_one (const TesseraObjects *self,
                const TesseraSource  *source,
                TesseraPass          *pass,
                GError              **error)
{
  Summer *summer = pass->data;

  for (guint32 label = 1; label <= self->labels.pieces; label++)
    {
      summer->first = summer->last = label;
      pass->area                   = bounds_of (self->rows, label);
      if (! tessera_source_read (source, pass, 0, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tessera_objects_take_means (const TesseraObjects  *self,
                            const TesseraCounting *counting,
                            gboolean               one_by_one,
                            GError               **error)
{
  const TesseraSource *source = &counting->job->source;
  gint matched = ((const TesseraObjectSettings *) counting->job->settings)->match.measure;
  gint measure = tessera_measure_needs_colors (matched) ? matched : MEASURE_LUMA;
  const TesseraLabels *labels = &self->labels;
  g_autofree Sums     *sums   = g_new0 (Sums, labels->pieces + 1);
  Summer               summer = { labels, BY_KERNEL, sums, 1, labels->pieces };
  gboolean             gray   = source->pixels->format.channels < 3;
  MeasureArgs          args   = tessera_measure_new (source, measure, 0, 0).direct;
  TesseraPass          pass   = { &tessera_kernel_measure_prepare,
                                  &args,
                                  .compute = sum_strip,
                                  &summer,
                                  .scratch_bytes   = sizeof (gfloat),
                                  .skips_selection = TRUE };

  if (tessera_source_depth (source) != 32 && measure <= MEASURE_BLUE)
    summer.channel = gray ? 0 : measure == MEASURE_LUMA ? BY_LUMA : measure - MEASURE_RED;
  pass.on_host     = summer.channel != BY_KERNEL;
  summer.are_whole = args.whole && tessera_source_depth (source) != 32;
  /* The values of a label map are names, and have no mean. */
  if (labels->pieces == 0 || counting->found->values)
    return TRUE;
  if (! (one_by_one ? sum_one_by_one (self, source, &pass, error)
         : sum_in_place (self, source->pixels, &summer)
             ? tessera_source_check (source, 0.4, error)
             : tessera_source_read (source, &pass, 0.4, error)))
    return FALSE;

  for (guint32 i = 0; i < labels->pieces; i++)
    {
      const Sums    *own    = &sums[i + 1];
      TesseraObject *object = tessera_object_at (self->rows, i);

      object->mean
          = (summer.channel < 0 ? own->numbers : own->colors[summer.channel]) / object->count;
      object->color = describe_color (source, own, object->count, self->rows->texts);
    }
  return TRUE;
}
