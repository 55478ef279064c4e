#include "filters/objects/contents.h"

#include <math.h>

typedef struct
{
  gdouble colors[3], numbers;
} Sums;

typedef struct
{
  const TesseraLabels *labels;
  MeasureArgs          measure;
  gint  channel; /* whose samples are the numbers; or -1, if a kernel must make them */
  Sums *sums;    /* by label */
} Summer;

/* Each depth and number of channels is inlined as a loop of its own. */
G_ALWAYS_INLINE static inline void
add_samples (const guint8 *row, gint depth, gint channels, gint left, gint right, gdouble *sums)
{
  gint    colors   = channels < 3 ? 1 : 3;
  guint64 whole[3] = { 0 };

  for (gint i = left * channels; i < right * channels; i += channels)
    for (gint c = 0; c < colors; c++)
      if (depth == 32)
        sums[c] += ((const gfloat *) row)[i + c];
      else
        whole[c] += depth == 8 ? row[i + c] : ((const guint16 *) row)[i + c];
  for (gint c = 0; c < colors && depth != 32; c++)
    sums[c] += (gdouble) whole[c];
}

static void
add_colors (const guint8 *row, gint depth, gint channels, gint left, gint right, gdouble *sums)
{
  if (depth == 8 && channels == 1)
    add_samples (row, 8, 1, left, right, sums);
  else if (depth == 8 && channels == 3)
    add_samples (row, 8, 3, left, right, sums);
  else
    add_samples (row, depth, channels, left, right, sums);
}

/* Returns the strip's numbers, with rows of `stride` bytes. */
static const guint8 *
make_numbers (const Summer *self, TesseraStrip *strip, gsize *stride)
{
  TesseraLaunch launch = strip->launch;
  gint          packet = MAX (tessera_device_packet_length (strip->device, 8), ROW_MARGIN);

  *stride       = sizeof (gfloat) * TESSERA_ROUND_UP (launch.domain.width, packet);
  launch.kernel = &tessera_kernel_measure_prepare;
  launch.args   = &self->measure;
  launch.domain.views[BUFFER_OUT] = (View){ 0, (gint) *stride };
  launch.buffers[BUFFER_OUT] = tessera_strip_scratch (strip, 0, *stride * launch.domain.height);
  tessera_device_launch_spans (strip->device, &launch);
  return tessera_buffer_download (launch.buffers[BUFFER_OUT], *stride * launch.domain.height);
}

/* The host adds up, since only it has doubles on every machine. */
static gboolean
sum_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  const Summer        *self   = data;
  const TesseraLabels *labels = self->labels;
  const Domain        *domain = &strip->launch.domain;
  View                 view   = domain->views[BUFFER_IN];
  gint                 x = domain->x - labels->area.x, top = domain->y - labels->area.y;
  gsize                stride  = 0;
  const guint8        *numbers = self->channel < 0 ? make_numbers (self, strip, &stride) : NULL;

  for (gint y = 0; y < domain->height; y++)
    for (guint32 i = tessera_labels_find (labels, x, top + y);
         i < labels->firsts[top + y + 1] && labels->runs[i].left < x + domain->width; i++)
      {
        Sums *sums  = &self->sums[labels->labels[i]];
        gint  left  = MAX (labels->runs[i].left - x, 0);
        gint  right = MIN (labels->runs[i].right - x, domain->width);

        if (! labels->labels[i])
          continue;
        add_colors (strip->launch.buffers[BUFFER_IN]->host + view.origin + (gsize) y * view.stride,
                    strip->launch.depth, domain->layout.channels, left, right, sums->colors);
        if (numbers)
          add_samples (numbers + y * stride, 32, 1, left, right, &sums->numbers);
      }
  return TRUE;
}

static const gchar *
describe_color (const TesseraJob *job, const Sums *sums, gdouble count, GStringChunk *texts)
{
  gint              depth = tessera_job_depth (job);
  gdouble           steps = tessera_white (MIN (depth, 16));
  TesseraColor      color = { { 0, 0, 0, 1 } };
  g_autofree gchar *text  = NULL;

  for (gint c = 0; c < 3; c++)
    color.rgba[c] = round (sums->colors[job->source->format.channels < 3 ? 0 : c] / count
                           * (steps / tessera_white (depth)))
                    / steps;
  if (isnan (color.rgba[0] + color.rgba[1] + color.rgba[2]))
    return "";
  text = tessera_color_to_text (&color);
  return g_string_chunk_insert (texts, text);
}

gboolean
tessera_objects_take_means (TesseraJob          *job,
                            const TesseraLabels *labels,
                            gint                 measure,
                            TesseraObject       *objects,
                            GStringChunk        *texts,
                            GError             **error)
{
  g_autofree Sums *sums   = g_new0 (Sums, labels->pieces + 1);
  Summer           summer = { labels, .channel = -1, sums };
  TesseraPass      pass   = tessera_job_pass (job, NULL, sum_strip, &summer);
  gboolean         gray   = job->source->format.channels < 3;
  TesseraMeasure   measurer;

  if (labels->pieces == 0)
    return TRUE;
  tessera_measure_init (&measurer, job, &(TesseraMatch){ .measure = measure });
  summer.measure = measurer.direct;
  if (pass.depth != 32 && measure <= MEASURE_BLUE && (gray || measure != MEASURE_LUMA))
    summer.channel = gray ? 0 : measure - MEASURE_RED;
  pass.surfaces[BUFFER_MASK] = NULL;
  pass.scratch_bytes         = sizeof (gfloat);
  if (! tessera_job_run_pass (job, &pass, 0.4, error))
    return FALSE;

  for (guint32 i = 0; i < labels->pieces; i++)
    {
      const Sums *own = &sums[i + 1];

      objects[i].mean
          = (summer.channel < 0 ? own->numbers : own->colors[summer.channel]) / objects[i].count;
      objects[i].color = describe_color (job, own, objects[i].count, texts);
    }
  return TRUE;
}

/* With the objects as the selection, a threshold is chosen from their pixels alone. */
static TesseraBuffer *
match_in_objects (TesseraJob          *job,
                  const TesseraLabels *labels,
                  const TesseraMatch  *match,
                  gdouble             *level,
                  GError             **error)
{
  TesseraSurface             mask      = tessera_labels_as_mask (labels, tessera_job_depth (job));
  const TesseraSurface      *selection = job->selection;
  g_autoptr (TesseraMatcher) criterion = NULL;
  TesseraBuffer             *bits;

  job->selection = &mask;
  criterion      = tessera_matcher_new (job, match, NULL, &match->color, error);
  bits           = criterion ? tessera_bits_new (job, criterion, 0.3, error) : NULL;
  *level         = criterion ? criterion->level : NAN;
  job->selection = selection;
  return bits;
}

gboolean
tessera_objects_find_part (TesseraJob          *job,
                           const TesseraLabels *labels,
                           const TesseraMatch  *match,
                           TesseraObject       *objects,
                           TesseraPart         *part,
                           GError             **error)
{
  g_autoptr (TesseraBuffer) bits = match_in_objects (job, labels, match, &part->level, error);

  if (! bits || ! tessera_labels_list (&part->runs, job, &job->area, bits, error))
    return FALSE;
  tessera_buffer_download (part->runs.run_buffer, part->runs.run_buffer->size);
  if (! tessera_device_check (job->device, error))
    return FALSE;

  /* A run of the part may run on from one object into another that was split off it. */
  for (const Run *own = part->runs.runs + 1; own < part->runs.runs + part->runs.end; own++)
    for (guint32 i = tessera_labels_find (labels, own->left, own->y);
         i < labels->firsts[own->y + 1] && labels->runs[i].left < own->right; i++)
      objects[labels->labels[i] - 1].part_count
          += MIN (own->right, labels->runs[i].right) - MAX (own->left, labels->runs[i].left);
  for (guint32 i = 0; i < labels->pieces; i++)
    objects[i].part_percent = 100 * objects[i].part_count / objects[i].count;
  return TRUE;
}
