/* Walks as lists of steps, which can be drawn as strokes or written as lines.
 *
 * A launch takes a chunk: some steps of some walkers.  Its list has a row for each walker, whose
 * first entry is the step before the chunk, or the start.  Places count from the middle of the top
 * left pixel.
 */
#pragma once

#include "kernels/walk/walk.h"

enum
{
  DIRECTIONS_FOUR,
  DIRECTIONS_EIGHT,
  DIRECTIONS_FREE
};

/* Places in a list, and lengths, have this many bits below the pixel. */
#define PLACE_BITS 8
/* A unit vector has this many bits after the point, so a walker's own place has FINE_BITS. */
#define UNIT_BITS 10
#define FINE_BITS (PLACE_BITS + UNIT_BITS)

/* Headings are in these parts of a turn.  The table of unit vectors has one for every 16. */
#define FULL_TURN 65536
#define N_UNITS 4096

/* As the dx of a step, this says that there is none. */
#define NO_STEP (-0x7fffffff)

typedef struct
{
  int x, y; /* where it ends, wrapped or reflected */
  int dx, dy;
} Step;

typedef struct
{
  i64 x, y;
  int dx, dy; /* of its last step */
  u32 heading;
  int slant; /* by which it leans from the flow */
} Walker;

enum
{
  BUFFER_STEPS   = BUFFER_OUT,
  BUFFER_WALKERS = BUFFER_PLANE,
  BUFFER_UNITS   = BUFFER_A,
  BUFFER_SUMS    = BUFFER_B /* a Walker for each segment of a row */
};

enum
{
  PHASE_HEADINGS,
  PHASE_PLACES,
  PHASE_STEPS
};

typedef struct
{
  i64 first_step;
  int steps, walkers;
  u32 first_walker;
  int first_state; /* of the chunk, among the walkers that are under way */
  int phase, segments, segment_steps;

  u32 seed;
  int directions, edge;
  int length; /* of a step */
  int parts;  /* steps in the list for each of the walk's own */
  int turn;
  int random_start, start_x, start_y;
  int width, height;
} TrailArgs;

KERNEL (trail_follow, TrailArgs, 0, SHARE_NONE, 0)
KERNEL (trail_scan, TrailArgs, 0, SHARE_NONE, 0)
