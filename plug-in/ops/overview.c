#include "ops/overview.h"

#include <math.h>
#include <string.h>

#include "ops/measure.h"
#include "ops/medians.h"
#include "ops/overview-filters.h"

#define MOST_PIXELS 200000
/* Each pixel is the mean of at most so many of the source's, each way. */
#define MOST_SAMPLES 3
#define LEAST_SIDE 32
#define LEAST_EXAMINED 1000
/* A number this many ranges from the median is a hot pixel, or a mark for missing data. */
#define RANGES_TO_OUTLIER 50
#define SHARE_OF_ENDS 0.01
#define SHARE_OF_MISSING 0.1
/* Beyond this, squares of differences would overflow. */
#define FARTHEST_NUMBER 1e18f

static gint
count_channels (const TesseraOverview *self)
{
  return self->gray ? 1 : 3;
}

/* Adds `n` samples, which lie `step` apart, to the numbers.  Each depth is a loop of its own. */
static inline void
add_samples (const guint8 *restrict row,
             gint  depth,
             gsize first,
             gsize step,
             gsize n,
             gfloat *restrict numbers)
{
  for (gsize x = 0; depth == 8 && x < n; x++)
    numbers[x] += (gfloat) row[first + x * step];
  for (gsize x = 0; depth == 16 && x < n; x++)
    numbers[x] += (gfloat) ((const guint16 *) row)[first + x * step];
  for (gsize x = 0; depth == 32 && x < n; x++)
    numbers[x] += ((const gfloat *) row)[first + x * step];
}

/* Adds one of the source's rows to row y.  `offsets` say where the samples lie in each pixel. */
static void
add_row (TesseraOverview *self,
         gint             y,
         const guint8    *row,
         TesseraFormat    format,
         const gint      *offsets,
         gint             n)
{
  for (gint c = 0; c < count_channels (self); c++)
    for (gint i = 0; i < n; i++)
      add_samples (row, format.depth, offsets[i] * format.channels + c,
                   self->shrink * format.channels, self->width,
                   self->means[c] + (gsize) y * self->width);
}

static gboolean
is_opaque (const guint8 *row, TesseraFormat format, gsize place, gdouble min_opacity)
{
  return format.channels % 2
         || 100.0 * tessera_get_fraction (row, format.depth, (place + 1) * format.channels - 1)
                >= min_opacity;
}

static void
take_points (TesseraOverview *self,
             gint             y,
             const guint8    *row,
             const guint8    *selection,
             TesseraFormat    format,
             gdouble          min_opacity)
{
  gsize start = (gsize) y * self->width;

  for (gint c = 0; c < count_channels (self); c++)
    add_samples (row, format.depth, self->shrink / 2 * format.channels + c,
                 self->shrink * format.channels, self->width, self->points[c] + start);
  if (! selection && format.channels % 2)
    {
      memset (self->examined + start, TRUE, self->width);
      self->n_examined += self->width;
      return;
    }
  for (gsize x = 0; x < (gsize) self->width; x++)
    {
      gsize    place = x * self->shrink + self->shrink / 2;
      gboolean selected
          = ! selection || tessera_get_fraction (selection, format.depth, place) >= 0.5;
      gboolean opaque = is_opaque (row, format, place, min_opacity);

      self->examined[start + x] = selected && opaque;
      self->n_examined += selected && opaque;
      self->n_transparent += selected && ! opaque;
    }
}

/* Makes no number of each mean that has a transparent sample in this row. */
static void
mark_transparent (TesseraOverview *self,
                  gint             y,
                  const guint8    *row,
                  TesseraFormat    format,
                  const gint      *offsets,
                  gint             n,
                  gdouble          min_opacity)
{
  for (gsize x = 0; x < (gsize) self->width; x++)
    for (gint i = 0; i < n; i++)
      if (! is_opaque (row, format, x * self->shrink + offsets[i], min_opacity))
        for (gint c = 0; c < count_channels (self); c++)
          self->means[c][(gsize) y * self->width + x] = NAN;
}

static void
read_source (TesseraOverview *self, const TesseraSource *source, gdouble min_opacity)
{
  TesseraFormat      format    = source->pixels->format;
  TesseraRect        line      = { self->area.x, 0, self->width * self->shrink, 1 };
  gsize              stride    = line.width * tessera_format_bytes (format);
  g_autofree guint8 *row       = g_malloc (stride),
                    *selection = source->selection ? g_malloc (stride) : NULL;
  gint   n                     = MIN (self->shrink, MOST_SAMPLES), offsets[MOST_SAMPLES];
  gfloat factor = format.depth == 32 ? (gfloat) tessera_encoding_get_white (&source->encoding) : 1;

  for (gint i = 0; i < n; i++)
    offsets[i] = (2 * i + 1) * self->shrink / (2 * n);
  for (gint y = 0; y < self->height; y++)
    for (gint i = 0; i < n; i++)
      {
        line.y = self->area.y + y * self->shrink + offsets[i];
        source->pixels->read (source->pixels, &line, row, stride);
        add_row (self, y, row, format, offsets, n);
        if (format.channels % 2 == 0)
          mark_transparent (self, y, row, format, offsets, n, min_opacity);
        if (i == n / 2 && selection)
          source->selection->read (source->selection, &line, selection, stride);
        if (i == n / 2)
          take_points (self, y, row, selection, format, min_opacity);
      }
  for (gint c = 0; c < count_channels (self); c++)
    for (gsize i = 0; i < self->size; i++)
      {
        self->means[c][i] *= factor / (gfloat) (n * n);
        self->points[c][i] *= factor;
      }
}

/* What a file holds under its transparency must not sway any choice. */
static void
cover_transparent (TesseraOverview *self)
{
  for (gsize i = 0; i < self->size; i++)
    for (gint c = 0; c < count_channels (self); c++)
      if (isnan (self->means[c][i]))
        self->means[c][i] = self->points[c][i] = self->examined[i] && isfinite (self->points[c][i])
                                                     ? self->points[c][i]
                                                     : self->medians[c];
}

/* Without that share of the pixels at each end, in the channel that has the widest. */
static gfloat
find_range (const TesseraOverview *self, gdouble share)
{
  gfloat range = 0;

  for (gint c = 0; c < count_channels (self); c++)
    range = fmaxf (range, tessera_find_share (self->means[c], NULL, self->size, 1 - share)
                              - tessera_find_share (self->means[c], NULL, self->size, share));
  return range;
}

/* Marks for missing data are mostly negative, and may cover whole rows. */
static void
replace_outliers (TesseraOverview *self)
{
  gfloat above = RANGES_TO_OUTLIER * find_range (self, SHARE_OF_ENDS),
         below = RANGES_TO_OUTLIER * find_range (self, SHARE_OF_MISSING);

  for (gint c = 0; c < count_channels (self); c++)
    for (gsize i = 0; i < self->size; i++)
      {
        gfloat number = self->means[c][i], farthest = number < 0 ? below : above;

        if (! (fabsf (number - self->medians[c])
               <= (farthest > 0 ? fminf (farthest, FARTHEST_NUMBER) : FARTHEST_NUMBER)))
          self->means[c][i] = self->points[c][i] = self->medians[c];
      }
}

static void
take_area (TesseraOverview     *self,
           const TesseraSource *source,
           const TesseraRect   *area,
           gdouble              min_opacity)
{
  gint shrink = (gint) fmax (ceil (sqrt ((gdouble) area->width * area->height / MOST_PIXELS)), 1);

  *self          = (TesseraOverview){ area->width / shrink, area->height / shrink, *area, shrink,
                                      .gray = source->pixels->format.channels < 3 };
  self->unit     = tessera_encoding_get_white (&source->encoding) > 1 ? 1 : 0;
  self->size     = (gsize) self->width * self->height;
  self->examined = g_new0 (guint8, self->size);
  for (gint c = 0; c < 3; c++)
    {
      self->means[c]  = c < count_channels (self) ? g_new0 (gfloat, self->size) : self->means[0];
      self->points[c] = c < count_channels (self) ? g_new0 (gfloat, self->size) : self->points[0];
    }
  if (self->size > 0)
    read_source (self, source, min_opacity);
}

/* In the source's pixels. */
static TesseraRect
bound_examined (const TesseraOverview *self)
{
  gint left = self->width, top = self->height, right = 0, bottom = 0;

  for (gint y = 0, i = 0; y < self->height; y++)
    for (gint x = 0; x < self->width; x++)
      if (self->examined[i++])
        {
          left = MIN (left, x), right = MAX (right, x + 1);
          top = MIN (top, y), bottom = y + 1;
        }
  return (TesseraRect){ self->area.x + left * self->shrink, self->area.y + top * self->shrink,
                        (right - left) * self->shrink, (bottom - top) * self->shrink };
}

void
tessera_overview_take (TesseraOverview *self, const TesseraSource *source, gdouble min_opacity)
{
  take_area (self, source, &source->area, min_opacity);
  /* A small region of a large picture gets a closer look. */
  if (self->shrink > 1 && self->n_examined > 0
      && 3 * (self->n_examined + self->n_transparent) < self->size)
    {
      TesseraRect bounds = bound_examined (self);

      tessera_overview_clear (self);
      take_area (self, source, &bounds, min_opacity);
    }
  for (gint c = 0; c < count_channels (self); c++)
    self->medians[c] = tessera_find_share (self->means[c], self->examined, self->size, 0.5);
  if (source->pixels->format.channels % 2 == 0)
    cover_transparent (self);
  if (tessera_source_depth (source) > 8)
    replace_outliers (self);
  self->range = find_range (self, SHARE_OF_ENDS);
  for (gint c = 0; c < 3; c++)
    if (c < count_channels (self))
      tessera_overview_blur (self->means[c], self->width, self->height);
    else
      self->medians[c] = self->medians[0];
}

TesseraOverview
tessera_overview_take_line (const TesseraOverview *whole,
                            const TesseraSource   *source,
                            const TesseraRect     *line,
                            gdouble                min_opacity)
{
  TesseraOverview self;

  take_area (&self, source, line, min_opacity);
  memcpy (self.medians, whole->medians, sizeof self.medians);
  self.range = whole->range;
  return self;
}

void
tessera_overview_clear (TesseraOverview *self)
{
  for (gint c = 0; c < count_channels (self); c++)
    {
      g_free (self->means[c]);
      g_free (self->points[c]);
    }
  g_free (self->examined);
  *self = (TesseraOverview){ 0 };
}

gboolean
tessera_overview_is_telling (const TesseraOverview *self)
{
  return MIN (self->width, self->height) >= LEAST_SIDE && self->n_examined >= LEAST_EXAMINED;
}

/* A stain's density is given in levels, roughly, so that it can be rated like the others. */
static gfloat
measure_stain (const TesseraOverview *self, gint measure, const gfloat rgb[3])
{
  gfloat density = 0, scale = fmaxf (self->medians[1], self->range);

  for (gint c = 0; c < 3; c++)
    density
        -= tessera_stain_weights[measure - MEASURE_DAB][c] * log10f (fmaxf (rgb[c] / scale, 0.01f));
  return density * scale;
}

gfloat *
tessera_overview_measure (const TesseraOverview *self, gfloat *const channels[3], gint measure)
{
  static const gfloat weights[][3] = { [MEASURE_LUMA]         = { 0.299f, 0.587f, 0.114f },
                                       [MEASURE_RED]          = { 1, 0, 0 },
                                       [MEASURE_GREEN]        = { 0, 1, 0 },
                                       [MEASURE_BLUE]         = { 0, 0, 1 },
                                       [MEASURE_EXCESS_GREEN] = { -1, 2, -1 } };
  const gfloat       *r = channels[0], *g = channels[1], *b = channels[2], *usual = self->medians;
  gfloat             *plane = g_new (gfloat, self->size);
  gsize               size  = self->size;

  if (measure == MEASURE_CHROMA)
    for (gsize i = 0; i < size; i++)
      plane[i] = MAX (r[i], MAX (g[i], b[i])) - MIN (r[i], MIN (g[i], b[i]));
  else if (measure == MEASURE_DIFFERENCE)
    for (gsize i = 0; i < size; i++)
      plane[i]
          = MAX (fabsf (r[i] - usual[0]), MAX (fabsf (g[i] - usual[1]), fabsf (b[i] - usual[2])));
  else if (tessera_measure_is_stain (measure))
    for (gsize i = 0; i < size; i++)
      plane[i] = measure_stain (self, measure, (gfloat[]){ r[i], g[i], b[i] });
  else
    for (gsize i = 0; i < size; i++)
      plane[i]
          = weights[measure][0] * r[i] + weights[measure][1] * g[i] + weights[measure][2] * b[i];
  return plane;
}
