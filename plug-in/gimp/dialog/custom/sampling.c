/* Fits a match to the colours that the user has sampled in the preview. */
#include "gimp/dialog/custom/custom.h"

#include <math.h>

#include "gimp/dialog/toolkit.h"
#include "match/kinds.h"
#include "ops/measure.h"

/* How far a range reaches around a single colour. */
#define RGB_REACH (16 / 255.0)
#define HUE_REACH 15
#define PERCENT_REACH 25
#define STAIN_REACH 0.05

static const TesseraColor *
sample_at (const GArray *samples, guint index)
{
  return &g_array_index (samples, TesseraColor, index);
}

TesseraColor
tessera_colors_average (const GArray *colors)
{
  TesseraColor mean = { { 0, 0, 0, 1 } };

  for (guint i = 0; i < colors->len; i++)
    for (gint c = 0; c < 3; c++)
      mean.rgba[c] += sample_at (colors, i)->rgba[c] / colors->len;
  return mean;
}

static void
find_box (const GArray *samples, gdouble reach, TesseraColor *from, TesseraColor *to)
{
  *from = (TesseraColor){ { 1, 1, 1, 1 } };
  *to   = (TesseraColor){ { 0, 0, 0, 1 } };
  for (guint i = 0; i < samples->len; i++)
    for (gint c = 0; c < 3; c++)
      {
        from->rgba[c] = fmax (fmin (from->rgba[c], sample_at (samples, i)->rgba[c] - reach), 0);
        to->rgba[c]   = fmin (fmax (to->rgba[c], sample_at (samples, i)->rgba[c] + reach), 1);
      }
}

/* In the units of `tolerance`.  For CIEDE2000 it is the distance in Lab, which is seldom less. */
static gdouble
difference (gint                   match,
            const TesseraEncoding *encoding,
            const TesseraColor    *a,
            const TesseraColor    *b)
{
  gfloat  rgb[2][3], lab[2][3];
  gdouble gaps[3];

  for (gint c = 0; c < 3; c++)
    {
      rgb[0][c] = (gfloat) a->rgba[c];
      rgb[1][c] = (gfloat) b->rgba[c];
    }
  if (match == MATCH_CIEDE2000)
    babl_process (babl_fish (tessera_encoding_format (encoding, (TesseraFormat){ 32, 3 }),
                             babl_format ("CIE Lab float")),
                  rgb, lab, 2);
  for (gint c = 0; c < 3; c++)
    gaps[c] = match == MATCH_CIEDE2000 ? fabsf (lab[0][c] - lab[1][c])
                                       : 255 * fabs (a->rgba[c] - b->rgba[c]);
  return match == MATCH_CHANNEL ? fmax (gaps[0], fmax (gaps[1], gaps[2]))
                                : hypot (gaps[0], hypot (gaps[1], gaps[2]));
}

static void
fit_color (TesseraMatch *match, const GArray *samples, const TesseraEncoding *encoding)
{
  gint         white = tessera_white (MIN (tessera_encoding_depth (encoding), 16));
  TesseraColor from, to;

  match->color = *sample_at (samples, 0);
  if (samples->len == 1)
    return;
  find_box (samples, 0, &from, &to);
  for (gint c = 0; c < 3; c++)
    match->color.rgba[c] = round ((from.rgba[c] + to.rgba[c]) / 2 * white) / white;
  match->tolerance = 0;
  for (guint i = 0; i < samples->len; i++)
    match->tolerance = fmax (
        match->tolerance,
        ceil (10 * difference (match->match, encoding, &match->color, sample_at (samples, i))
              - 1e-3)
            / 10);
}

/* The shortest arc with all the hues is what is left beside the longest one with none. */
static void
fit_hues (TesseraMatch *match, const gboolean seen[360], gint reach)
{
  gint longest = 0, start = 0;

  for (gint hue = 0, empty = 0; hue < 720; empty = seen[hue++ % 360] ? 0 : empty + 1)
    if (seen[hue % 360] && empty > longest)
      {
        longest = empty;
        start   = hue;
      }
  match->from[0] = longest > 2 * reach ? (start - reach + 360) % 360 : 0;
  match->to[0]   = longest > 2 * reach ? (start - longest - 1 + reach + 720) % 360 : 360;
}

static void
fit_hsv (TesseraMatch *match, const GArray *samples)
{
  gboolean seen[360] = { FALSE }, gray = FALSE, single = samples->len == 1;
  gdouble  reach = single ? PERCENT_REACH : 1;

  match->from[1] = match->from[2] = 100;
  match->to[1] = match->to[2] = 0;
  for (guint i = 0; i < samples->len; i++)
    {
      const gdouble *rgb = sample_at (samples, i)->rgba;
      gdouble        hsv[3];

      gtk_rgb_to_hsv (CLAMP (rgb[0], 0, 1), CLAMP (rgb[1], 0, 1), CLAMP (rgb[2], 0, 1), &hsv[0],
                      &hsv[1], &hsv[2]);
      seen[lround (hsv[0] * 360) % 360] = TRUE;
      gray |= hsv[1] == 0;
      for (gint c = 1; c < 3; c++)
        {
          match->from[c] = fmax (fmin (match->from[c], round (hsv[c] * 100) - reach), 0);
          match->to[c]   = fmin (fmax (match->to[c], round (hsv[c] * 100) + reach), 100);
        }
    }
  /* Grey matches only the whole circle. */
  fit_hues (match, seen, gray ? 180 : single ? HUE_REACH : 1);
}

static void
fit_levels (TesseraMatch *match, const GArray *samples, const TesseraEncoding *encoding)
{
  gdouble  white = tessera_encoding_get_white (encoding);
  gboolean whole = white > 1 && ! tessera_measure_is_stain (match->measure);
  gdouble  unit  = whole ? 1 : 0.001;
  gdouble  reach = samples->len > 1                              ? 0
                   : ! tessera_measure_is_stain (match->measure) ? RGB_REACH * white
                                                                 : STAIN_REACH;

  /* A single colour has no texture, and the ground is not known here. */
  match->measure = match->measure > MEASURE_HEMATOXYLIN ? MEASURE_LUMA : match->measure;
  match->match   = MATCH_LEVEL_RANGE;
  /* The samples are the picture's own numbers, which flattening would change. */
  match->flatten    = 0;
  match->level_from = TESSERA_OPEN_END;
  match->level_to   = -TESSERA_OPEN_END;
  for (guint i = 0; i < samples->len; i++)
    {
      gdouble number = tessera_measure_color (match->measure, encoding, sample_at (samples, i));

      match->level_from = fmin (match->level_from, floor ((number - reach) / unit + 1e-6) * unit);
      match->level_to   = fmax (match->level_to, ceil ((number + reach) / unit - 1e-6) * unit);
    }
}

void
tessera_match_fit (TesseraMatch *match, const GArray *samples, const TesseraEncoding *encoding)
{
  /* A label map has no color to look for, and a click must not end its match. */
  if (match->match == MATCH_LABELS)
    return;
  if (match->match == MATCH_ALL)
    match->match = MATCH_CHANNEL;
  if (tessera_match_get_kind (match)->has_levels)
    fit_levels (match, samples, encoding);
  else if (match->match == MATCH_HSV_RANGE)
    fit_hsv (match, samples);
  else if (match->match == MATCH_RGB_RANGE)
    find_box (samples, samples->len == 1 ? RGB_REACH : 0, &match->color, &match->color_to);
  else
    fit_color (match, samples, encoding);
}
