/* Arguments of the kernels that lift a drawing off its paper. */
#pragma once

#include "kernels/launch.h"

/* A pixel's darkness is how far it lies below its paper, as a share of the paper.  As a byte, none
 * is DARKNESS_ZERO, which leaves room for the paper's grain on both sides.
 */
#define DARKNESS_ZERO 40
#define DARKNESS_FULL 200

/* The gain for a darker paper would not fit 16 bits. */
#define DARKEST_PAPER 13

/* The farthest that a pixel looks for the darkest of its stroke. */
#define FARTHEST_PEAK 8

typedef struct
{
  int cell; /* pixels along its side */
} ExtremesArgs;

typedef struct
{
  float depth; /* an area is dark if its own level is below this share of the paper around it */
} AreasArgs;

typedef struct
{
  int   cell, rows; /* of the paper in A */
  float per_cell;
  float least_paper; /* what is darker is no paper, and its grain is not to be made louder */
} DarknessArgs;

typedef struct
{
  int step, radius;
} SampleArgs;

typedef struct
{
  u8 darkness;
  u8 peak, edge; /* the most darkness and the steepest edge nearby */
  u8 unused;
} Sample;

/* Darkness is in levels above the paper's own. */
typedef struct
{
  int   radius;
  int   seed_vote;
  float paper;     /* its level */
  float floor;     /* what the grain reaches */
  float faintest;  /* what is no darker is bare paper */
  float threshold; /* for a usual stroke */
  float per_edge;  /* 1 / the edge of a usual stroke, for its darkness */
  float seed_edge;
  float softness, pressure; /* 1 is the usual softness, and full pressure */
  float per_ink;            /* 1 / the darkness of the heaviest strokes */
} LiftArgs;

KERNEL (drawing_extremes, ExtremesArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_areas, AreasArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_paper, AreasArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_darkness, DarknessArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_sample, SampleArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_lift, LiftArgs, 0, SHARE_NONE, 0)
