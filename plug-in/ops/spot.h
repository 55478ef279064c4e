/* Outlines the spot at a pixel that someone has pointed at: what is more like its peak than like
 * the ground around it.  It works on the host, on a small window of the picture.
 */
#pragma once

#include "compute/surface.h"

/* What a pixel of the window is. */
enum
{
  TESSERA_SPOT_TAKEN, /* it belongs to something else */
  TESSERA_SPOT_GROUND,
  TESSERA_SPOT_INSIDE
};

typedef struct
{
  TesseraRect window;      /* in the source */
  gint        x, y;        /* the pixel, in the window; it is ground */
  guint8     *marks;       /* for each pixel of the window */
  gint        longest_cut; /* a strip that lies along more of the picture's edge is background */
} TesseraSpot;

/* Marks the spot's pixels as inside.  Returns FALSE, and leaves the marks as they were, if nothing
 * there stands out from the noise, or if it runs out of the window.
 */
gboolean tessera_spot_find (const TesseraSpot *self, const TesseraSurface *pixels);
/* Marks the ground within that distance of the pixel. */
void tessera_spot_draw_disc (const TesseraSpot *self, gdouble radius);
