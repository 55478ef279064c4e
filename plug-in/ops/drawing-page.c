/* Tells a page from the table under it.  The table, and the rim between the two, would pass for a
 * coarse grain of the paper, in which faint strokes are lost.
 */
#include "ops/drawing.h"

#include <string.h>

#include "ops/morphology.h"
#include "ops/resize.h"

/* What is darker than this share of the brightest paper is no paper. */
#define DARKEST_SHARE 0.3
/* For each level that it is darker, its darkness is measured against so many levels more. */
#define FADING 2
/* Across a rim, the paper falls to less than this share.  Its level is not known well within so
 * many cells of there.
 */
#define RIM_SHARE 0.7f
#define RIM_CELLS 3
/* If less of a picture seems to be a page, it is something else, such as a blackboard. */
#define LEAST_SHARE_OF_PAGE 0.05

/* `corners` has the paper's level at the four corners of a square around the cell. */
static inline void
judge_cell (gfloat own, const gfloat corners[4], gfloat darkest, gfloat *scale, guint8 *on_page)
{
  gfloat least = MIN (MIN (corners[0], corners[1]), MIN (corners[2], corners[3]));
  gfloat rim   = RIM_SHARE * MAX (MAX (corners[0], corners[1]), MAX (corners[2], corners[3]));

  *on_page = (least >= rim) & (own >= darkest);
  *scale   = MAX (MAX (own, rim), darkest + FADING * (darkest - own));
}

/* The cells away from the sides have a loop of their own, which can use vectors. */
static void
judge_row (const TesseraPlane *paper,
           gint                y,
           gfloat              darkest,
           gfloat *restrict scales,
           guint8 *restrict on_page)
{
  gint          width = paper->width;
  const gfloat *cells = (const gfloat *) paper->host, *own = cells + (gsize) y * width;
  const gfloat *above = cells + (gsize) MAX (y - RIM_CELLS, 0) * width;
  const gfloat *below = cells + (gsize) MIN (y + RIM_CELLS, paper->height - 1) * width;

  for (gint x = RIM_CELLS; x < width - RIM_CELLS; x++)
    judge_cell (own[x],
                (gfloat[]){ above[x - RIM_CELLS], above[x + RIM_CELLS], below[x - RIM_CELLS],
                            below[x + RIM_CELLS] },
                darkest, &scales[x], &on_page[x]);
  for (gint x = 0; x < width; x = x + 1 == RIM_CELLS ? MAX (width - RIM_CELLS, x + 1) : x + 1)
    {
      gint left = MAX (x - RIM_CELLS, 0), right = MIN (x + RIM_CELLS, width - 1);

      judge_cell (own[x], (gfloat[]){ above[left], above[right], below[left], below[right] },
                  darkest, &scales[x], &on_page[x]);
    }
}

void
tessera_paper_find_page (TesseraPaper *self, const TesseraPlane *paper)
{
  /* Gathering single cells makes a copy that the host can fetch. */
  g_autoptr (TesseraPlane) cells = tessera_plane_gather (paper, COMBINE_MOST, 1);
  g_autoptr (TesseraPlane) scales
      = tessera_plane_new (cells->device, cells->width, cells->height, TESSERA_PLANE_SHARED);
  gfloat darkest = (gfloat) MAX (DARKEST_SHARE * self->brightest, DARKEST_PAPER);

  self->on_page
      = tessera_plane_new (cells->device, cells->width, cells->height, TESSERA_PLANE_SHARED_BYTES);
  tessera_buffer_fetch (cells);
  for (gint y = 0; y < cells->height; y++)
    judge_row (cells, y, darkest, (gfloat *) scales->host + (gsize) y * cells->width,
               self->on_page->host + (gsize) y * cells->width);
  self->scales = self->rows;
  if (memcmp (scales->host, cells->host, sizeof (gfloat) * cells->width * cells->height) == 0)
    return;
  tessera_buffer_upload (scales, scales->size);
  self->scales = tessera_plane_resize_rows (scales, self->rows->width, 1.0 / self->cell,
                                            TESSERA_RESIZE_LINEAR);
}

gsize
tessera_paper_keep_samples (const TesseraPaper *self, const TesseraPlane *samples, gint step)
{
  const TesseraPlane *page = self->on_page;
  Sample             *all  = (Sample *) samples->host;
  gsize               n = (gsize) samples->width * samples->height, n_kept = 0;
  g_autofree Sample  *kept    = NULL;
  g_autofree gint    *columns = NULL;

  if (! memchr (page->host, 0, (gsize) page->width * page->height))
    return n;
  kept    = g_new (Sample, n);
  columns = g_new (gint, samples->width);
  for (gint x = 0; x < samples->width; x++)
    columns[x] = MIN ((x * step + step / 2) / self->cell, page->width - 1);
  for (gint y = 0; y < samples->height; y++)
    {
      const guint8 *row
          = page->host
            + (gsize) MIN ((y * step + step / 2) / self->cell, page->height - 1) * page->width;

      for (gint x = 0; x < samples->width; x++)
        if (row[columns[x]])
          kept[n_kept++] = all[(gsize) y * samples->width + x];
    }
  if ((gdouble) n_kept < LEAST_SHARE_OF_PAGE * (gdouble) n)
    return n;
  memcpy (all, kept, sizeof *all * n_kept);
  return n_kept;
}
