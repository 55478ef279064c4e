/* Searches the runs of a row, which are in order. */
#pragma once

#include "kernels/dialect.cl"
#include "kernels/labels/run.h"

/* The first of the runs from `first` up to `end` that reaches past x; or `end`. */
INLINE u32
find_run (GLOBAL const Run *runs, u32 first, u32 end, int x)
{
  while (first < end)
    {
      u32 middle = (first + end) / 2;

      if (runs[middle].right > x)
        end = middle;
      else
        first = middle + 1;
    }
  return first;
}
