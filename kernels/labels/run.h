/* An unbroken stretch of a row's pixels. */
#pragma once

typedef struct
{
  int left, right; /* the first pixel, and the one after the last */
  int y;
} Run;
