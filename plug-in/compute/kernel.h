/* A kernel, as its KERNEL line declares it. */
#pragma once

#include "kernels/launch.h"

/* Runs the work items from `first` up to `end`, on the built-in path. */
typedef void
TesseraItemsFunc (const Domain *domain, const void *args, u8 *const *buffers, int first, int end);

typedef struct TesseraKernel
{
  const char *name;
  const char *args_type;
  const char *share;
  int         args_size;
  int         choices;
  int         has_pixels;
  const char *source; /* OpenCL C: its family, and kernels/entry.cl */

  /* For each instruction set, the best first, and for 8, 16 and 32 bits. */
  TesseraItemsFunc *items[3][3];
} TesseraKernel;
