/* What lies inside the objects: their mean level and colour, and their parts. */
#include "filters/objects/objects.h"

#include <math.h>

#include "ops/label-sets.h"
#include "ops/runs.h"

typedef struct
{
  gdouble colors[3], numbers;
} Sums;

typedef struct
{
  const TesseraLabels *labels;
  gint                 channel;   /* whose samples are the numbers; or one of the two below */
  Sums                *sums;      /* by label */
  guint32              only;      /* the one label that is added up, or 0 for all */
  gboolean             are_whole; /* the numbers that a kernel makes */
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

/* The host adds up, since only it has doubles on every machine. */
static void
sum_strip (TesseraStrip *strip, gpointer data)
{
  const Summer        *self   = data;
  const TesseraLabels *labels = self->labels;
  const Domain        *domain = &strip->launch.domain;
  const TesseraPlane  *pixels = strip->launch.buffers[BUFFER_IN];
  gint                 x = domain->x - labels->area.x, top = domain->y - labels->area.y;
  gint                 depth = strip->launch.depth, channels = domain->layout.channels;
  const TesseraPlane  *numbers = self->channel == BY_KERNEL ? tessera_measure_fetch (strip) : NULL;

  for (gint y = 0; y < domain->height; y++)
    for (guint32 i = tessera_labels_find (labels, x, top + y);
         i < labels->firsts[top + y + 1] && labels->runs[i].left < x + domain->width; i++)
      {
        Sums         *sums  = &self->sums[labels->labels[i]];
        const guint8 *row   = pixels->host + (gsize) y * pixels->stride;
        gint          left  = MAX (labels->runs[i].left - x, 0);
        gint          right = MIN (labels->runs[i].right - x, domain->width);

        if (! labels->labels[i] || (self->only && labels->labels[i] != self->only))
          continue;
        sums->numbers += (gdouble) add_colors (row, depth, channels, left, right, sums->colors,
                                               self->channel == BY_LUMA);
        if (numbers)
          add_numbers ((const gfloat *) (numbers->host + (gsize) y * numbers->stride),
                       self->are_whole, left, right, &sums->numbers);
      }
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

  for (summer->only = 1; summer->only <= self->labels.pieces; summer->only++)
    {
      const TesseraObject *object = tessera_object_at (self->rows, summer->only - 1);

      pass->area = (TesseraRect){ (gint) object->left, (gint) object->top, (gint) object->width,
                                  (gint) object->height };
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
  Summer               summer = { labels, BY_KERNEL, sums };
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

static void
count_part (const TesseraObjects *self, gboolean diagonal)
{
  g_autofree guint32 *pixels = tessera_labels_count_pixels (&self->part);
  g_autofree guint32 *pieces = tessera_labels_count_pieces (&self->part, diagonal);

  for (guint32 i = 0; i < self->labels.pieces; i++)
    {
      TesseraObject *object = tessera_object_at (self->rows, i);

      object->part_count   = pixels[i + 1];
      object->part_objects = pieces[i + 1];
      object->part_percent
          = 100 * object->part_count / (self->grown.end ? object->grown_count : object->count);
    }
}

gboolean
tessera_objects_find_part (TesseraObjects *self, TesseraJob *job, GError **error)
{
  const TesseraObjectPlan *plan    = job->plan.data;
  const TesseraLabels     *zones   = self->grown.end ? &self->grown : &self->labels;
  TesseraSource            source  = job->source;
  TesseraMatch             match   = plan->part;
  g_auto (TesseraMatcher)  matcher = { 0 };
  g_auto (TesseraLabels)   matches = { 0 };
  TesseraSurface           mask;

  if (! plan->has_part)
    return TRUE;
  if (plan->part_channel.text
      && ! tessera_job_open_channel (job, &plan->part_channel, &source, &match.measure, error))
    return FALSE;
  if (zones->pieces == 0)
    return TRUE;
  /* With the objects as the selection, a threshold is chosen from their pixels alone. */
  mask             = tessera_labels_as_mask (zones, tessera_source_depth (&source));
  source.selection = &mask;
  if (! tessera_job_match (job, &matcher, &source, &match, NULL, error))
    return FALSE;
  self->part_level = matcher.level;
  source           = tessera_matcher_narrow (&matcher);
  if (! tessera_runs_read (&source, 0.3, &matches, error))
    return FALSE;
  self->part = tessera_labels_intersect (zones, &matches);
  count_part (self, ((const TesseraObjectSettings *) job->settings)->connectivity
                        == TESSERA_CONNECTIVITY_EIGHT);
  return TRUE;
}
