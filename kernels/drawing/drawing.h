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

#define FULL_SMOOTHING 32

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
  int   cell, rows; /* of the planes in A and C */
  float per_cell;
  int   smoothing; /* of faint strokes and of the paper, up to FULL_SMOOTHING */
} DarknessArgs;

typedef struct
{
  int step, radius;
} SampleArgs;

typedef struct
{
  u8 darkness, edge;
  u8 peak, steepest; /* the most of each nearby */
} Sample;

/* Darkness and edges are in levels above the paper's own. */
typedef struct
{
  int   radius;
  float paper;              /* its level */
  float floor;              /* no stroke is fainter */
  float faintest;           /* what is no darker is bare paper */
  float threshold;          /* between the paper and the heavy strokes */
  float plain;              /* what is darker is ink, however blurred */
  float least_edge;         /* of a stroke */
  float least_sharpness;    /* and the least that its edge is, as a share of its darkness */
  float per_seed_edge;      /* 1 / the edge from which a pixel votes for keeping its piece */
  float softness, pressure; /* 1 is the usual softness, and full pressure */
  float per_ink;            /* 1 / the darkness of the heaviest strokes */
} LiftArgs;

/* The most that one pixel votes for its piece. */
#define LOUDEST_VOTE 20

KERNEL (drawing_extremes, ExtremesArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_areas, AreasArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_paper, AreasArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_darkness, DarknessArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_sample, SampleArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_lift, LiftArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_enclose, NoArgs, 0, SHARE_NONE, 0)
KERNEL (drawing_settle, NoArgs, 0, SHARE_NONE, 0)
