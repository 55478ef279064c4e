/* What the mouse does on a canvas.  A region's handles come first.  The middle button, and the
 * first with Ctrl, always move the picture.  All else is up to the tool.
 */
#pragma once

#include "gimp/dialog/canvas.h"

/* From a press of a button to where the pointer is now.  Places are in the source. */
typedef struct
{
  TesseraPoint start, last, now; /* `last` is where it was at the call before */
  guint        button;
  gboolean     has_shift;
  gboolean     is_drag; /* it has moved too far for a click */
} TesseraStroke;

typedef void (*TesseraStrokeFunc) (const TesseraStroke *stroke, gpointer data);

/* Zeroed, it is the tool that moves the picture.  Otherwise it has all three functions. */
typedef struct
{
  TesseraStrokeFunc pressed, dragged, released;
  gpointer          data;
} TesseraTool;

/* It starts zeroed. */
typedef struct
{
  TesseraCanvas *canvas;
  TesseraTool    tool;
  TesseraStroke  stroke;
  gboolean       uses_tool, moves;
  gdouble        held_x, held_y; /* in the widget */
} TesseraPointer;

void tessera_pointer_init (TesseraPointer *self, TesseraCanvas *canvas);
void tessera_pointer_set_tool (TesseraPointer *self, const TesseraTool *tool);
