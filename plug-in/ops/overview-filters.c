#include "ops/overview-filters.h"

#include <math.h>
#include <string.h>

#include "ops/equations.h"
#include "ops/medians.h"

#define TERMS 6
#define ROUNDS_OF_FITTING 8
/* A sample counts for the next fit if it is at most so many times as far off as the median one. */
#define FARTHEST_FITTED 1.5f

typedef enum
{
  BLUR,
  LEAST,
  MOST
} Combination;

static void
combine (Combination   how,
         const gfloat *a,
         const gfloat *b,
         const gfloat *c,
         gfloat *restrict out,
         gint n)
{
  if (how == BLUR)
    for (gint i = 0; i < n; i++)
      out[i] = (a[i] + c[i]) * 0.25f + b[i] * 0.5f;
  else if (how == LEAST)
    for (gint i = 0; i < n; i++)
      out[i] = MIN (a[i], MIN (b[i], c[i]));
  else
    for (gint i = 0; i < n; i++)
      out[i] = MAX (a[i], MAX (b[i], c[i]));
}

/* Combines each pixel with those that lie `apart` on both sides, along one axis and then the other.
 */
static void
filter (gfloat *plane, gint width, gint height, Combination how, gint apart)
{
  g_autofree gfloat *half = g_new (gfloat, (gsize) width * height);
  g_autofree gfloat *line = g_new (gfloat, width + 2 * apart);

  for (gsize y = 0; y < (gsize) height; y++)
    {
      const gfloat *row = plane + y * width;

      memcpy (line + apart, row, sizeof *row * width);
      for (gint i = 0; i < apart; i++)
        {
          line[i]                 = row[0];
          line[apart + width + i] = row[width - 1];
        }
      combine (how, line, line + apart, line + apart + apart, half + y * width, width);
    }
  for (gint y = 0; y < height; y++)
    combine (how, half + (gsize) MAX (y - apart, 0) * width, half + (gsize) y * width,
             half + (gsize) MIN (y + apart, height - 1) * width, plane + (gsize) y * width, width);
}

void
tessera_overview_blur (gfloat *plane, gint width, gint height)
{
  if (width > 0 && height > 0)
    filter (plane, width, height, BLUR, 1);
}

/* Three windows that touch make one that is three times as wide. */
static void
spread (gfloat *plane, gint width, gint height, Combination how, gint reach)
{
  for (gint reached = 0; reached < reach; reached += MIN (2 * reached + 1, reach - reached))
    filter (plane, width, height, how, MIN (2 * reached + 1, reach - reached));
}

void
tessera_overview_flatten (gfloat *plane, gint width, gint height, gint reach)
{
  gsize              size    = (gsize) width * height;
  g_autofree gfloat *opening = g_memdup2 (plane, sizeof *plane * size);

  spread (opening, width, height, LEAST, reach);
  spread (opening, width, height, MOST, reach);
  for (gsize i = 0; i < size; i++)
    plane[i] -= opening[i];
}

typedef struct
{
  gdouble terms[TERMS + 1]; /* and the pixel's number */
} Sample;

/* Least squares, by the normal equations. */
static void
fit (const Sample *samples, const gfloat *errors, gint n, gdouble weights[TERMS])
{
  gfloat  farthest               = FARTHEST_FITTED * tessera_find_share (errors, NULL, n, 0.5);
  gdouble sums[TERMS][TERMS + 1] = { { 0 } };

  for (gint i = 0; i < n; i++)
    for (gint row = 0; errors[i] <= farthest && row < TERMS; row++)
      for (gint column = 0; column <= TERMS; column++)
        sums[row][column] += samples[i].terms[row] * samples[i].terms[column];
  /* This keeps the equations solvable if the samples lie on a line. */
  for (gint row = 1; row < TERMS; row++)
    sums[row][row] += 1e-6 * n;
  tessera_equations_solve ((gdouble *) sums, TERMS, TERMS + 1);
  for (gint row = 0; row < TERMS; row++)
    weights[row] = sums[row][TERMS];
}

static gfloat
evaluate (const gdouble weights[TERMS], gdouble x, gdouble y)
{
  return (gfloat) (weights[0] + y * (weights[2] + y * weights[5])
                   + x * (weights[1] + x * weights[3] + y * weights[4]));
}

gfloat
tessera_overview_level (gfloat *plane, const guint8 *among, gint width, gint height)
{
  gsize              size = (gsize) width * height, step = tessera_find_sample_step (among, size);
  g_autofree Sample *samples        = g_new (Sample, size / step + 1);
  g_autofree gfloat *errors         = g_new (gfloat, size / step + 1);
  gdouble            weights[TERMS] = { tessera_find_share (plane, among, size, 0.5) };
  gdouble            scale          = 1.0 / MAX (width, height);
  gfloat             least = INFINITY, most = -INFINITY;
  gint               n = 0;

  for (gsize i = 0; i < size; i += step)
    if (among[i])
      {
        gsize   row = i / width;
        gdouble x = (gdouble) (i % width) * scale - 0.5, y = (gdouble) row * scale - 0.5;

        samples[n++] = (Sample){ { 1, x, y, x * x, x * y, y * y, plane[i] } };
      }
  for (gint round = 0; n > 0 && round < ROUNDS_OF_FITTING; round++)
    {
      for (gint i = 0; i < n; i++)
        errors[i] = fabsf ((gfloat) samples[i].terms[TERMS]
                           - evaluate (weights, samples[i].terms[1], samples[i].terms[2]));
      fit (samples, errors, n, weights);
    }
  for (gint y = 0, i = 0; y < height; y++)
    for (gint x = 0; x < width; x++, i++)
      {
        gfloat light = evaluate (weights, x * scale - 0.5, y * scale - 0.5);

        plane[i] -= light;
        least = among[i] ? MIN (least, light) : least;
        most  = among[i] ? MAX (most, light) : most;
      }
  return most - least;
}
