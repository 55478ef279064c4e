/* Shows a result over its source, and lets the user zoom, move and sample. */
#pragma once

#include "gimp/dialog/downsampler.h"
#include "gimp/dialog/region-frame.h"
#include "gimp/dialog/toolkit.h"

typedef struct
{
  /* Set by the owner, who then queues a draw of `widget`. */
  TesseraThumbnail before, after;
  gboolean         replaces;     /* the source does not show through the result */
  gboolean         dims;         /* it does, but darker */
  gboolean         fades_source; /* it does, but paler */
  GHookFunc        moved;        /* the wanted view may have changed */
  /* If set, the first button samples in place of moving.  A stroke's first pixel
   * `begins` a new sample, unless Shift is held.  After its last, it has `ended`.
   */
  void (*sampled) (gint x, gint y, gboolean begins, gpointer data);
  GHookFunc ended;
  /* Hears of the pixel that the right button has clicked on.  May be NULL. */
  void (*clicked) (gint x, gint y, gpointer data);
  gpointer           data;
  TesseraRegionFrame region;

  GtkWidget     *widget, *zoom_bar, *zoom_label;
  TesseraPainter painter;
  TesseraRect    area, pointed_out;
  gboolean       fits;           /* all of the area is shown, at whatever zoom */
  gdouble        zoom, x, y;     /* x, y of the source is in the middle */
  gdouble        held_x, held_y; /* where the pointer was while its button is down */
  gboolean       dragged, sampling;
} TesseraCanvas;

void tessera_canvas_init (TesseraCanvas *self, gint width, gint height);
void tessera_canvas_clear (TesseraCanvas *self);

/* With `close_up`, a new area starts at 100%, unless it is tiny. */
void tessera_canvas_set_area (TesseraCanvas *self, const TesseraRect *area, gboolean close_up);
/* Frames a part of the area, and brings it into view at a size that can be seen.  An empty
 * box removes the frame.
 */
void tessera_canvas_point_out (TesseraCanvas *self, const TesseraRect *box);
/* What the pictures must hold for the present zoom and position. */
TesseraView tessera_canvas_get_view (const TesseraCanvas *self);
