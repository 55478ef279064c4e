/* Shows a result over its source, at any zoom and position. */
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
  gpointer         data;
  /* Each draws in the widget's pixels, and may be zeroed.  The first is the result, if that is no
   * picture, and shows only with `shows_sketch`.  The second is over everything.
   */
  TesseraPainter     sketch, stroke;
  gboolean           shows_sketch;
  TesseraRegionFrame region;

  GtkWidget     *widget, *zoom_bar, *zoom_label;
  TesseraPainter painter;
  TesseraRect    area, pointed_out;
  gboolean       fits;       /* all of the area is shown, at whatever zoom */
  gdouble        zoom, x, y; /* x, y of the source is in the middle */
} TesseraCanvas;

void tessera_canvas_init (TesseraCanvas *self);
void tessera_canvas_clear (TesseraCanvas *self);

/* With `close_up`, a new area starts at 100%, unless it is tiny. */
void tessera_canvas_set_area (TesseraCanvas *self, const TesseraRect *area, gboolean close_up);
/* Frames a part of the area.  An empty box removes the frame. */
void tessera_canvas_point_out (TesseraCanvas *self, const TesseraRect *box);
/* Brings that part into view, at a size that can be seen. */
void tessera_canvas_go_to (TesseraCanvas *self, const TesseraRect *box);
/* Moves the view by so many pixels of the screen. */
void tessera_canvas_move (TesseraCanvas *self, gdouble across, gdouble down);

/* What the pictures must hold for the present zoom and position. */
TesseraView tessera_canvas_get_view (const TesseraCanvas *self);
/* From the source to the widget, and back. */
cairo_matrix_t tessera_canvas_get_matrix (const TesseraCanvas *self);
TesseraPoint   tessera_canvas_to_source (const TesseraCanvas *self, gdouble x, gdouble y);
