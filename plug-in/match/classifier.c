#include "match/classifier.h"

#include <math.h>

/* In seconds of one core: what comparing a pixel must cost for a look into a table to be quicker,
 * and what the job must cost for that table to be worth clearing.
 */
#define SECONDS_A_LOOK 3e-9
#define LEAST_SECONDS 0.03

static TesseraColor
as_seen (const TesseraSource *source, const TesseraMatch *settings, const TesseraColor *color)
{
  TesseraColor painted;

  if (settings->color_space != TESSERA_COLOR_SPACE_SRGB && ! source->encoding.palette)
    return *color;
  painted = tessera_encoding_convert (&source->encoding, color);
  if (settings->color_space == TESSERA_COLOR_SPACE_SRGB)
    return painted;
  /* GIMP 3 opens a file's colour map as sRGB and converts it to the profile, so
   * the file's own numbers are then found only in their converted form.
   */
  return ! tessera_encoding_has_color (&source->encoding, color)
                 && tessera_encoding_has_color (&source->encoding, &painted)
             ? painted
             : *color;
}

/* The levels of a colour, moved by `nudge`, once the picture has held it. */
static void
held_levels (const TesseraSource *source, TesseraColor seen, gdouble nudge, gint levels[3])
{
  gint depth = tessera_source_depth (source);

  for (gint c = 0; c < 3; c++)
    seen.rgba[c] += nudge;
  seen = tessera_encoding_round (&source->encoding, &seen);
  for (gint c = 0; c < 3; c++)
    if (depth == 32)
      levels[c]
          = (gint) round (CLAMP (seen.rgba[c] * LEVELS (32), -FARTHEST_LEVEL, FARTHEST_LEVEL));
    else
      levels[c] = (gint) tessera_to_sample (seen.rgba[c], depth);
}

Class
tessera_classifier_class (const TesseraSource *source,
                          const TesseraMatch  *settings,
                          const TesseraColor  *color,
                          const TesseraColor  *paint)
{
  gint         depth   = tessera_source_depth (source);
  TesseraColor seen    = as_seen (source, settings, color);
  TesseraColor painted = as_seen (source, settings, paint);
  Class        result  = { .slack = SLACK (depth) };
  gint         below[3], above[3];

  held_levels (source, seen, 0, result.levels);
  for (gint c = 0; c < 3; c++)
    result.paint[c] = tessera_to_sample (painted.rgba[c], depth);

  /* A colour that falls between two linear levels may have been stored as
   * either, depending on which of babl's conversions did it.
   */
  if (depth == 16 && source->encoding.seen != source->encoding.stored)
    {
      held_levels (source, seen, -2e-6, below);
      held_levels (source, seen, 2e-6, above);
      for (gint c = 0; c < 3; c++)
        result.slack = MAX (result.slack, above[c] - below[c]);
    }
  return result;
}

gint
tessera_classifier_least_alpha (const TesseraSource *source, const TesseraMatch *settings)
{
  gint depth = tessera_source_depth (source);

  if (settings->min_opacity == 0)
    return G_MININT;
  return MAX ((gint) ceil (settings->min_opacity * LEVELS (depth) / 100 - 1e-7) - SLACK (depth), 1);
}

static gint64
limit_of (gint match, gdouble tolerance, gint depth)
{
  /* The nudge keeps a tolerance that is whole from rounding to just below. */
  gdouble levels = (tolerance * LEVELS (depth) / 255 + SLACK (depth)) * (1 + 1e-14);
  gint64  any    = depth == 8 ? G_MAXINT - 1 : G_MAXINT64 - 1;

  if (match == MATCH_CENSUS)
    return 0;
  if (tolerance < 0)
    return any;
  if (match == MATCH_CIEDE2000)
    return tessera_float_to_bits ((gfloat) tolerance);
  return MIN ((gint64) (match == MATCH_DISTANCE ? levels * levels : levels), any);
}

static TesseraBuffer *
make_curves (const TesseraSource *source)
{
  gint                depth  = tessera_source_depth (source);
  gsize               n      = CURVE_SIZE (depth);
  g_autofree gdouble *rgb    = g_new (gdouble, 3 * n);
  g_autofree gfloat  *curves = g_new (gfloat, 3 * n);

  for (gsize i = 0; i < n; i++)
    rgb[3 * i] = rgb[3 * i + 1] = rgb[3 * i + 2]
        = (CURVE_START (depth) + (gdouble) i * CURVE_STEP (depth)) / LEVELS (depth);
  tessera_encoding_linearize (&source->encoding, rgb, (gint) n);
  for (gsize i = 0; i < 3 * n; i++)
    curves[i] = (gfloat) rgb[i % n * 3 + i / n];
  return tessera_buffer_new_from (source->device, curves, sizeof (gfloat) * 3 * n);
}

static gboolean
remembers (const TesseraSource *source, gint match, guint classes)
{
  gdouble work = tessera_classifier_work (source, match, classes);

  return tessera_source_depth (source) == 8
         && work > SECONDS_A_LOOK * tessera_source_count_pixels (source)
         && work * fmax (source->stands_for, 1) > LEAST_SECONDS;
}

void
tessera_classifier_init (TesseraClassifier   *self,
                         const TesseraSource *source,
                         const TesseraMatch  *settings,
                         gint                 match,
                         const GArray        *classes)
{
  gint depth = tessera_source_depth (source);

  *self
      = (TesseraClassifier){ { .match       = match,
                               .classes     = (gint) classes->len,
                               .limit       = limit_of (match, settings->tolerance, depth),
                               .least_alpha = tessera_classifier_least_alpha (source, settings) } };

  /* The zeros at the end of the array stand for "other". */
  self->classes = tessera_buffer_new_from (source->device, classes->data,
                                           sizeof (Class) * (self->args.classes + 1));

  if (remembers (source, match, classes->len))
    {
      self->args.remembers = TRUE;
      self->known          = tessera_plane_new_cleared (source->device, 1 << 12, 1 << 11);
    }
  if (match == MATCH_CIEDE2000)
    {
      TesseraLaunch launch = { .kernel       = &tessera_kernel_match_prepare,
                               .depth        = depth,
                               .domain.items = self->args.classes,
                               .args         = &self->args };

      tessera_encoding_get_matrix (&source->encoding, self->args.to_xyz);
      launch.buffers[BUFFER_A] = self->classes;
      launch.buffers[BUFFER_B] = self->curves = make_curves (source);
      tessera_device_launch (source->device, &launch);
    }
}

void
tessera_classifier_bind (const TesseraClassifier *self, const TesseraBuffer *buffers[N_BUFFERS])
{
  buffers[BUFFER_A]     = self->classes;
  buffers[BUFFER_B]     = self->curves;
  buffers[BUFFER_PLANE] = self->known;
}

TesseraBuffer *
tessera_regions_bind (const TesseraRegions *regions,
                      TesseraDevice        *device,
                      guint                 counts,
                      RegionArgs           *args,
                      TesseraPass          *pass)
{
  const TesseraLabels *pixels = &regions->pixels;
  g_autoptr (GArray)   words  = g_array_new (FALSE, FALSE, sizeof (guint32));
  TesseraBuffer       *sums
      = tessera_buffer_new_from (device, NULL, sizeof (guint64) * counts * pixels->pieces);

  args->left   = pixels->area.x;
  args->top    = pixels->area.y;
  args->runs   = (gint) g_array_append_vals (words, pixels->firsts, pixels->area.height + 1)->len;
  args->labels = (gint) g_array_append_vals (words, pixels->runs,
                                             pixels->end * sizeof (Run) / sizeof (guint32))
                     ->len;
  g_array_append_vals (words, pixels->labels, pixels->end);
  pass->args = args;
  pass->buffers[BUFFER_C]
      = tessera_buffer_new_from (device, words->data, sizeof (guint32) * words->len);
  pass->buffers[BUFFER_COUNTS] = sums;
  return sums;
}

gdouble
tessera_classifier_work (const TesseraSource *source, gint match, guint classes)
{
  return tessera_source_count_pixels (source)
         * (1e-9 + classes * (match == MATCH_CIEDE2000 ? 14e-9 : 0.3e-9));
}
