#include "files/pictures/samples.h"

#include <lcms2.h>
#include <math.h>
#include <string.h>

#include "files/pictures/profile.h"

/* Matching tells whole numbers apart up to this, in a float picture whose white is 65535. */
#define FARTHEST_NUMBER 2e6
#define OPACITY (TESSERA_MOST_USED_BANDS - 1)

static gint
count_colors (TesseraModel model)
{
  return model == TESSERA_MODEL_CMYK ? 4 : model == TESSERA_MODEL_RGB ? 3 : 1;
}

gboolean
tessera_samples_choose_bands (TesseraSamples *self, GError **error)
{
  if (! tessera_check_band (self->band ? self->band : count_colors (self->model), self->bands,
                            error))
    return FALSE;
  if (self->band)
    self->model = TESSERA_MODEL_GRAY;
  /* Programs tag as alpha whatever follows the first band or the third, so a band is only numbers.
   */
  if (self->band || self->alpha <= count_colors (self->model))
    self->alpha = 0;
  self->n_used = self->n_colors = count_colors (self->model);
  for (gint c = 0; c < self->n_colors; c++)
    self->used[c] = self->band ? self->band - 1 : c;
  if (self->alpha)
    self->used[self->n_used++] = self->alpha - 1;
  if (self->kind == TESSERA_SAMPLE_FLOAT && self->bits == 32)
    self->no_data = (gfloat) self->no_data;
  self->lines = g_new (gdouble, (gsize) self->width * TESSERA_MOST_USED_BANDS);
  return TRUE;
}

void
tessera_samples_clear (TesseraSamples *self)
{
  g_clear_pointer (&self->lines, g_free);
  g_clear_pointer (&self->inks, cmsDeleteTransform);
}

static gdouble *
line_of (const TesseraSamples *self, gint index)
{
  return self->lines + (gsize) index * self->width;
}

static gdouble
full_sample (const TesseraSamples *self)
{
  return self->kind == TESSERA_SAMPLE_FLOAT
             ? 1
             : ldexp (1, self->bits - (self->kind == TESSERA_SAMPLE_SIGNED)) - 1;
}

static void
unpack_band (const TesseraSamples *self,
             const guint8         *row,
             gsize                 planes,
             gint                  width,
             gint                  which,
             gdouble              *line)
{
  tessera_unpack (self->kind, self->bits, row + which * planes, planes ? 0 : self->used[which],
                  planes ? 1 : self->bands, width, line);
}

static void
unpack_colors (const TesseraSamples *self, const guint8 *row, gsize planes, gint width)
{
  for (gint c = 0; c < self->n_colors; c++)
    unpack_band (self, row, planes, width, c, line_of (self, c));
  for (gint x = 0; x < width && self->gain != 0; x++)
    line_of (self, 0)[x] = self->offset + self->gain * line_of (self, 0)[x];
}

/* A pixel is a gap if all its colours are no-data, or one is not a number. */
static gboolean
is_gap (const TesseraSamples *self, gint x)
{
  gboolean all = self->has_no_data, any = FALSE;

  for (gint c = 0; c < self->n_colors; c++)
    {
      all = all && line_of (self, c)[x] == self->no_data;
      any = any || isnan (line_of (self, c)[x]);
    }
  return all || any;
}

gboolean
tessera_samples_need_range (const TesseraSamples *self)
{
  return self->model != TESSERA_MODEL_CMYK
         && (self->kind != TESSERA_SAMPLE_UNSIGNED || self->bits > 16 || self->gain != 0);
}

void
tessera_samples_measure (const TesseraSamples *self,
                         const guint8         *row,
                         gsize                 planes,
                         gint                  width,
                         TesseraRange         *range)
{
  unpack_colors (self, row, planes, width);
  for (gint x = 0; x < width; x++)
    if (is_gap (self, x))
      range->has_gaps = TRUE;
    else
      for (gint c = 0; c < self->n_colors; c++)
        {
          gdouble number = line_of (self, c)[x];

          range->least         = MIN (range->least, number);
          range->most          = MAX (range->most, number);
          range->has_fractions = range->has_fractions || number != floor (number);
        }
}

static gint
choose_depth_by_range (TesseraSamples *self, const TesseraRange *range, TesseraNotices *notices)
{
  gdouble  farthest = MAX (range->most, -range->least);
  gboolean real     = self->kind == TESSERA_SAMPLE_FLOAT || range->has_fractions;
  gboolean as_whole
      = farthest <= FARTHEST_NUMBER && ! (real && (range->has_fractions || range->most <= 1));
  gint depth = self->bits <= 8 && self->gain == 0 ? 8 : 16;

  self->white = as_whole ? tessera_white (depth) : real ? 1 : full_sample (self);
  if (self->as_labels && self->model == TESSERA_MODEL_GRAY
      && (range->least < 0 || range->most > self->white || farthest > FARTHEST_NUMBER))
    {
      self->numbers = range->has_fractions || farthest > TESSERA_FARTHEST_LABEL
                          ? TESSERA_NUMBERS_PACKED_REAL
                          : TESSERA_NUMBERS_PACKED_WHOLE;
      return 16;
    }
  if (! real && ! as_whole)
    tessera_notices_add (
        notices, DOUBT,
        N_ ("Its numbers reach %.0f. They were read as fractions of %.0f, so numbers that are close together count as the same."),
        range->most > -range->least ? range->most : range->least, self->white);
  return as_whole && range->least >= 0 && range->most <= self->white ? depth : 32;
}

/* Palettes are 16-bit in the file.  Most hold 8-bit colours, in one of three ways. */
static gint
choose_depth_by_palette (TesseraSamples *self)
{
  gboolean low = TRUE, high = TRUE, doubled = TRUE;

  for (gint c = 0; c < 3; c++)
    for (gint i = 0; i < 1 << self->bits; i++)
      {
        low     = low && self->palette[c][i] < 256;
        high    = high && self->palette[c][i] % 256 == 0;
        doubled = doubled && self->palette[c][i] % 257 == 0;
      }
  if (self->bits > 8 && ! high && ! doubled)
    return 16;
  self->palette_shift = low ? 0 : 8;
  return 8;
}

static gint
choose_depth (TesseraSamples *self, const TesseraRange *range, TesseraNotices *notices)
{
  gint depth = self->bits <= 8 ? 8 : 16;

  if (range)
    return choose_depth_by_range (self, range, notices);
  if (self->model == TESSERA_MODEL_PALETTE)
    depth = choose_depth_by_palette (self);
  /* With under 8 bits the greatest sample is white, as in a fax; an index stays itself. */
  self->white = self->model == TESSERA_MODEL_CMYK
                        || (self->bits < 8 && ! self->palette[0] && ! self->are_indices)
                    ? full_sample (self)
                    : tessera_white (depth);
  return depth;
}

void
tessera_samples_choose_format (TesseraSamples     *self,
                               const TesseraRange *range,
                               TesseraRaster      *picture)
{
  gboolean cmyk  = self->model == TESSERA_MODEL_CMYK;
  gboolean gaps  = self->has_gaps || self->has_no_data || (range && range->has_gaps);
  gboolean plain = self->model == TESSERA_MODEL_GRAY || self->model == TESSERA_MODEL_RGB;

  self->format.depth = choose_depth (self, range, &picture->notices);
  self->format.channels
      = (self->model >= TESSERA_MODEL_PALETTE || self->numbers != TESSERA_NUMBERS_OWN ? 3 : 1)
        + (self->alpha || gaps);
  self->as_they_are
      = plain && ! gaps && self->gain == 0 && self->numbers == TESSERA_NUMBERS_OWN
        && ! self->premultiplied && self->n_used == self->bands && self->used[0] == 0
        && self->bits == self->format.depth && self->white == tessera_white (self->bits)
        && self->kind == (self->bits == 32 ? TESSERA_SAMPLE_FLOAT : TESSERA_SAMPLE_UNSIGNED);
  if (cmyk)
    tessera_notices_add (
        &picture->notices, DOUBT,
        N_ ("Its CMYK colors were converted to RGB, where different inks can give the same color. To read one ink, choose it with the option 'band'."));
  if (! self->band && self->n_used < self->bands)
    tessera_notices_add (
        &picture->notices, DOUBT,
        N_ ("Only %d of its %d bands were used. To read another band, choose it with the option 'band'."),
        self->n_used, self->bands);

  if (cmyk && picture->profile)
    self->inks = tessera_profile_open_inks (picture->profile);
  if (cmyk || self->band || self->numbers != TESSERA_NUMBERS_OWN)
    g_clear_pointer (&picture->profile, g_bytes_unref);
  picture->encoding         = tessera_encoding_new (self->format, picture->profile);
  picture->encoding.numbers = self->numbers;
  picture->encoding.white   = self->format.depth == 32 ? self->white : 0;
}

/* Leaves the opacity, from 0 to 1, in its line.  Gaps become transparent zeros. */
static void
find_opacity (const TesseraSamples *self, const guint8 *row, gsize planes, gint width)
{
  gdouble *opacity = line_of (self, OPACITY), full = full_sample (self);

  if (self->alpha)
    unpack_band (self, row, planes, width, self->n_colors, opacity);
  for (gint x = 0; x < width; x++)
    {
      gboolean gap = is_gap (self, x);

      opacity[x] = gap ? 0 : self->alpha ? fmin (fmax (opacity[x] / full, 0), 1) : 1;
      for (gint c = 0; c < self->n_colors; c++)
        if (gap)
          line_of (self, c)[x] = 0;
        else if (self->premultiplied && opacity[x] > 0)
          line_of (self, c)[x] /= opacity[x];
    }
}

static void
look_up_palette (const TesseraSamples *self, gint width)
{
  const gdouble *indices = line_of (self, 0);

  /* Red comes last, since it overwrites the line that holds the indices. */
  for (gint c = 2; c >= 0; c--)
    for (gint x = 0; x < width; x++)
      line_of (self, c)[x] = self->palette[c][(gint) indices[x]] >> self->palette_shift;
}

/* Without a profile, each ink takes its share of the light, as in GIMP 3. */
static void
convert_inks (const TesseraSamples *self, gint width)
{
  for (gint x = 0; x < width; x++)
    {
      gdouble percents[4], rgb[3];

      for (gint c = 0; c < 4; c++)
        percents[c] = 100 * fmin (fmax (line_of (self, c)[x] / self->white, 0), 1);
      if (self->inks)
        cmsDoTransform (self->inks, percents, rgb, 1);
      for (gint c = 0; c < 3; c++)
        {
          gdouble light = (1 - percents[c] / 100) * (1 - percents[3] / 100);

          if (! self->inks)
            rgb[c] = light <= 0.0031308 ? 12.92 * light : 1.055 * pow (light, 1 / 2.4) - 0.055;
          line_of (self, c)[x] = rgb[c] * self->white;
        }
    }
}

static void
store_channel (TesseraFormat format, const gdouble *line, gdouble white, gint width, guint8 *first)
{
  gdouble most = tessera_white (format.depth), factor = most / white;
  gsize   step = format.channels;

  for (gint x = 0; x < width; x++)
    if (format.depth == 32)
      ((gfloat *) first)[x * step] = (gfloat) CLAMP (line[x] / white, -G_MAXFLOAT, G_MAXFLOAT);
    else if (format.depth == 16)
      ((guint16 *) first)[x * step] = (guint16) (CLAMP (line[x] * factor, 0, most) + 0.5);
    else
      first[x * step] = (guint8) (CLAMP (line[x] * factor, 0, most) + 0.5);
}

void
tessera_samples_convert (const TesseraSamples *self,
                         const guint8         *row,
                         gsize                 planes,
                         gint                  width,
                         guint8               *pixels)
{
  TesseraFormat format = self->format;
  gsize         sample = format.depth / 8;
  gdouble       white
      = self->kind == TESSERA_SAMPLE_FLOAT ? self->white : fmin (self->white, full_sample (self));

  if (self->as_they_are && ! planes)
    {
      memcpy (pixels, row, width * tessera_format_bytes (format));
      return;
    }
  unpack_colors (self, row, planes, width);
  if (format.channels % 2 == 0)
    {
      find_opacity (self, row, planes, width);
      store_channel (format, line_of (self, OPACITY), 1, width,
                     pixels + (format.channels - 1) * sample);
    }
  if (self->numbers != TESSERA_NUMBERS_OWN)
    {
      for (gint x = 0; x < width; x++)
        tessera_label_pack (self->numbers, line_of (self, 0)[x],
                            (guint16 *) pixels + (gsize) x * format.channels);
      return;
    }
  if (self->model == TESSERA_MODEL_PALETTE)
    look_up_palette (self, width);
  else if (self->model == TESSERA_MODEL_CMYK)
    convert_inks (self, width);
  for (gint x = 0; x < width && self->model == TESSERA_MODEL_WHITE_IS_ZERO; x++)
    line_of (self, 0)[x] = white - line_of (self, 0)[x];
  for (gint c = 0; c < (format.channels > 2 ? 3 : 1); c++)
    store_channel (format, line_of (self, c), self->white, width, pixels + c * sample);
}
