/* The paper is the closing of the tone over a square wider than any stroke.  A small square follows
 * stains and shadows closely, but takes a black area for paper; a large one does the opposite.  So
 * the small one is used everywhere but in the areas that look like ink.
 */
#include "ops/drawing.h"

#include <string.h>

#include "ops/morphology.h"
#include "ops/pieces.h"
#include "ops/resize.h"
#include "ops/tone.h"

/* Cells along the side of the picture. */
#define CELLS 350

/* The radii of the two squares, in cells. */
#define NEAR 4
#define FAR 48
/* This erosion takes back what a cell's lightest pixel adds on the dark side of a shadow. */
#define ERODED 1

/* The lightest cell that the large square would span, from a corner along one side. */
static gfloat
find_lightest (const gfloat *corner, gssize step, gint n)
{
  gfloat most = 0;

  for (gint i = 0; i < MIN (n, 2 * FAR + 1); i++)
    most = MAX (most, corner[i * step]);
  return most;
}

/* A closing takes what touches the picture's edge to go on beyond it.  That is right for the table
 * under a page, which runs along a side.  A black area in a corner has paper along both sides, and
 * that is put into the corner.
 */
static TesseraPlane *
close_from_far (const TesseraPlane *light)
{
  gint          width = light->width, height = light->height;
  const gfloat *cells = tessera_buffer_fetch (light);
  TesseraPlane *copy  = tessera_plane_new (light->device, width, height, TESSERA_PLANE_SHARED);
  gsize         size  = sizeof *cells * width * height;

  memcpy (copy->host, cells, size);
  for (gint right = 0; right < 2; right++)
    for (gint bottom = 0; bottom < 2; bottom++)
      {
        gsize at = (gsize) bottom * (height - 1) * width + (right ? width - 1 : 0);

        ((gfloat *) copy->host)[at]
            = MIN (find_lightest (cells + at, right ? -1 : 1, width),
                   find_lightest (cells + at, bottom ? -width : width, height));
      }
  tessera_buffer_upload (copy, size);
  return tessera_plane_close (copy, FAR, ERODED);
}

static gboolean
keep_dark_areas (TesseraPlane       *paper,
                 const TesseraPlane *light,
                 const TesseraPlane *dark,
                 GError            **error)
{
  g_autoptr (TesseraPlane) far = close_from_far (light);
  /* The second depth finds a black area that lies within a shadow. */
  const AreasArgs depths[] = { { 0.55f }, { 0.33f } };

  for (guint i = 0; i < G_N_ELEMENTS (depths); i++)
    {
      g_autoptr (TesseraPlane) votes = tessera_bytes_like (light);
      g_autoptr (TesseraPlane) areas = tessera_bytes_like (light);

      tessera_plane_compute (
          &tessera_kernel_drawing_areas, &depths[i], 150,
          TESSERA_PLANES ([BUFFER_IN] = light, [BUFFER_A] = dark, [BUFFER_B] = paper,
                          [BUFFER_C] = far, [BUFFER_OUT] = votes));
      if (! tessera_pieces_keep (votes, votes, (PiecesArgs){ .least_votes = 0 }, areas, error))
        return FALSE;
      tessera_buffer_replace (&areas, tessera_plane_spread (areas, COMBINE_MOST, 3));
      tessera_plane_compute (
          &tessera_kernel_drawing_paper, &depths[i], 2,
          TESSERA_PLANES ([BUFFER_IN] = areas, [BUFFER_C] = far, [BUFFER_OUT] = paper));
    }
  return TRUE;
}

static gint
choose_cell (gdouble side, gint stroke)
{
  gint cell = MAX ((gint) (side / CELLS), 2);

  return stroke > 0 ? MAX (CLAMP (stroke / 8, 2, cell), stroke / 128) : cell;
}

gboolean
tessera_paper_find (TesseraPaper         *self,
                    const TesseraPlane   *tone,
                    gdouble               side,
                    const TesseraLifting *settings,
                    GError              **error)
{
  gint                     cell  = choose_cell (side, settings->stroke);
  g_autoptr (TesseraPlane) light = tessera_plane_new (
      tone->device, tone->width, TESSERA_DIVIDE_UP (tone->height, cell), TESSERA_PLANE_FLOATS);
  g_autoptr (TesseraPlane) dark  = tessera_floats_like (light);
  g_autoptr (TesseraPlane) paper = NULL;

  tessera_plane_compute (
      &tessera_kernel_drawing_extremes, &(ExtremesArgs){ cell }, 3 * cell,
      TESSERA_PLANES ([BUFFER_IN] = tone, [BUFFER_OUT] = light, [BUFFER_B] = dark));
  tessera_buffer_replace (&light, tessera_plane_gather (light, COMBINE_MOST, cell));
  tessera_buffer_replace (&dark, tessera_plane_gather (dark, COMBINE_LEAST, cell));
  tessera_plane_find_levels (light, (gdouble[]){ 0.95 }, &self->brightest, 1);

  /* Pencil shades whole areas without a gap, so its paper is looked for from farther away. */
  paper = tessera_plane_close (light,
                               settings->stroke > 0 ? settings->stroke / (2 * cell) + 1
                                                    : NEAR + (gint) (settings->pressure / 5),
                               ERODED);
  if (settings->stroke == 0 && ! keep_dark_areas (paper, light, dark, error))
    return FALSE;
  self->cell = cell;
  self->rows = tessera_plane_resize_rows (paper, tone->width, 1.0 / cell, TESSERA_RESIZE_LINEAR);
  tessera_paper_find_page (self, paper);
  return TRUE;
}
