/* Canny's plane has one byte a pixel. */
#pragma once

#include "kernels/gradient/edges.h"

enum
{
  RIDGE_WEAK   = 1, /* bit 0: on a ridge, above the low threshold */
  RIDGE_STRONG = 3  /* bit 1: above the high one, or joined to such a pixel */
};

/* A work item follows lines through one tile of the plane. */
#define LINK_WIDTH 64
#define LINK_HEIGHT(gpu) ((gpu) ? 16 : 32)

typedef struct
{
  int tiles_x, tiles_y;
  int height;
  int phase; /* 0 to 3: tiles of one phase do not touch each other */
} LinkArgs;

KERNEL (canny_ridges, EdgesArgs, EDGES_CHOICES, SHARE_NONE, 1)
KERNEL (canny_link, LinkArgs, 0, SHARE_NONE, 0)
