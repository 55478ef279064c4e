/* The pixels of one shape on the host, each with its depth, from which its skeleton is found.
 *
 * Work goes by lists of pixels, so a thin shape costs little however large its bounds are.
 */
#pragma once

#include "base/base.h"
#include "kernels/labels/run.h"

typedef struct
{
  TesseraRect box;      /* the shape's bounds, with a pixel more all round */
  guint16    *depths;   /* for each pixel of the box; 0 outside the shape */
  guint8     *marks;    /* 1 for the shape, or what thinning has left of it; else 0 */
  GArray     *pixels;   /* the index of each marked one, as a gint */
  gint        steps[8]; /* to the neighbours, clockwise from the one above */
} TesseraSilhouette;

/* The runs are in raster order.  Pinholes are filled, since each would make a loop. */
void tessera_silhouette_init (TesseraSilhouette *self, const Run *runs, guint32 n);
void tessera_silhouette_clear (TesseraSilhouette *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraSilhouette, tessera_silhouette_clear)

/* Leaves lines that are one pixel wide, and keeps every connection and every end. */
void tessera_silhouette_thin (TesseraSilhouette *self);
/* Takes the pixels that are no longer marked off the list. */
void tessera_silhouette_forget_unmarked (TesseraSilhouette *self);

/* The centre of a pixel, in the coordinates of the runs. */
TesseraPoint tessera_silhouette_locate (const TesseraSilhouette *self, gint pixel);
/* From a pixel's centre to the outline, which is half of the shape's width in its middle. */
gdouble tessera_silhouette_get_radius (const TesseraSilhouette *self, gint pixel);
/* How far the outline is in a direction of length 1, or `most` if it is farther. */
gdouble tessera_silhouette_reach (const TesseraSilhouette *self,
                                  TesseraPoint             from,
                                  TesseraPoint             direction,
                                  gdouble                  most);
