/* What a search looks for: weights for the blocks of a window, at each of its turns. */
#pragma once

#include "filters/find/pyramid.h"

#define TESSERA_TURNS 24
/* Pixels along each side of an example. */
#define TESSERA_LEAST_EXAMPLE 12

/* The box of an example or a model's window, and the room that its turns take in a level. */
typedef struct
{
  gdouble width, height;           /* at scale 1, in the picture's pixels */
  gdouble step;                    /* the picture's pixels for each of a level's, at scale 1 */
  gint    across, down;            /* what is compared, in a level's pixels */
  gint    room_width, room_height; /* likewise, at any turn; the box lies in the middle */
  gint    turns;
} TesseraWindow;

TesseraWindow
tessera_window_of_example (gint width, gint height, gboolean has_surroundings, gboolean rotate);
TesseraWindow tessera_window_of_model (gint width, gint height);
/* How many weights a model has for it, without the bias. */
gint tessera_window_count_weights (const TesseraWindow *self);
/* In degrees anticlockwise. */
gdouble tessera_window_get_angle (const TesseraWindow *self, gint turn);

/* It starts zeroed. */
typedef struct
{
  GArray *parts;                     /* Part */
  gint    firsts[TESSERA_TURNS + 1]; /* where each turn's begin */
  gfloat  bias;
  gfloat  norm; /* of an example's descriptor, before its weights were made of length 1 */
} TesseraPattern;

/* `box` is the example's place in the picture that `pyramid` holds.  A flat one is refused. */
gboolean tessera_pattern_from_example (TesseraPattern      *self,
                                       const TesseraWindow *window,
                                       TesseraPyramid      *pyramid,
                                       const TesseraRect   *box,
                                       GError             **error);
/* The same from a picture that is all example. */
gboolean tessera_pattern_from_picture (TesseraPattern       *self,
                                       const TesseraWindow  *window,
                                       const TesseraSurface *picture,
                                       TesseraDevice        *device,
                                       GError              **error);
/* `weights` are in OpenCV's order, and the bias follows them. */
void tessera_pattern_from_model (TesseraPattern      *self,
                                 const TesseraWindow *window,
                                 const gdouble       *weights);
void tessera_pattern_clear (TesseraPattern *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraPattern, tessera_pattern_clear)
