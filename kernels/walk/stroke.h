/* Arguments of the kernels that draw a list of steps as strokes, and paint those. */
#pragma once

#include "kernels/walk/trail.h"

/* A stroke covers a pixel by so many parts. */
#define FULL_COVER 255

/* Ink is how often the light has been halved, in parts of INK_UNIT, so that strokes add up in any
 * order.  For a walk that is coloured by its visits, it counts visits, in parts of VISIT_UNIT.
 */
#define INK_UNIT 65536
#define VISIT_UNIT FULL_COVER
#define MOST_INK (1u << 30)
#define INK_AS_HALVINGS(ink) ((float) (int) LESSER (ink, MOST_INK) * (1.0f / INK_UNIT))

/* Which stroke lies on top is decided by a key from 1 up to this. */
#define LAST_KEY 0xffffff

enum
{
  KEY_NONE,
  KEY_TIME,
  KEY_WALKER,
  KEY_NUMBER /* the walker's own, from 1 */
};

enum
{
  BUFFER_INK     = BUFFER_PLANE,
  BUFFER_WEIGHTS = BUFFER_A, /* the ink for each cover */
  BUFFER_TOP     = BUFFER_B, /* the highest key, with its cover in the low byte */
  BUFFER_UNDER   = BUFFER_C, /* the highest key that covers the pixel fully */

  /* For painting. */
  BUFFER_COLORS = BUFFER_A, /* the gradient, or a word for each walker */
  BUFFER_SHAPE  = BUFFER_TALLY
};

typedef struct
{
  /* Compiled in on a GPU. */
  int builds_up;
  int key;

  i64   first_step;
  u32   first_walker;
  int   row;              /* entries for each walker */
  int   first, end, each; /* the entries to draw, and how many an item takes */
  int   width, height;    /* of the planes */
  int   wraps;
  float zoom_x, zoom_y; /* their cells for a unit of place */
  float radius;         /* in cells */
  float per_key;
} StrokeArgs;

enum
{
  SHADE_INK,
  SHADE_SOURCE,
  SHADE_VISITS,
  SHADE_KEYS,
  SHADE_WALKERS
};

typedef struct
{
  /* Compiled in on a GPU. */
  int shade;
  int builds_up;
  int transparent;
  int confined;

  int   left, top, width; /* of the planes, in the source */
  float opacity, ramp_scale;
  float ink[3], paper[3];
} ShadeArgs;

KERNEL (stroke_draw, StrokeArgs, 2, SHARE_NONE, 0)
KERNEL (stroke_pick, StrokeArgs, 0, SHARE_NONE, 0)
KERNEL (stroke_measure, ShadeArgs, 4, SHARE_TALLY, 1)
KERNEL (stroke_paint, ShadeArgs, 4, SHARE_NONE, 1)
