/* Where a walker that looks ahead may go: on the canvas, and in its room if it is confined. */
#pragma once

#include "kernels/walk/sampler.cl"

INLINE int
pixel_of (i64 fine)
{
  return (int) ((fine + (1 << (FINE_BITS - 1))) >> FINE_BITS);
}

INLINE Plane
shape_of (const Item *item, const GuideArgs *args)
{
  return packed_plane (item->buffers[BUFFER_INSIDE], args->trail.width, args->trail.height);
}

INLINE int
is_inside (const Item *item, const GuideArgs *args, int x, int y)
{
  return x >= 0 && y >= 0 && x < args->trail.width && y < args->trail.height
         && (! args->confined || byte_at (shape_of (item, args), x, y) >= LEAST_INSIDE);
}

/* Every pixel on the way is looked at, and both of those beside a corner, so no gap is too thin. */
INLINE int
can_go (const Item *item, const GuideArgs *args, const Walker *walker, Place by)
{
  int x = pixel_of (walker->x), y = pixel_of (walker->y);
  int end_x = pixel_of (walker->x + by.x), end_y = pixel_of (walker->y + by.y);

  if (! is_inside (item, args, end_x, end_y))
    return 0;
  if (! args->confined)
    return 1;

  int shift = 0;

  while (GREATER (ABSOLUTE (by.x), ABSOLUTE (by.y)) >> shift > 1 << FINE_BITS)
    shift++;
  for (int k = 1; k <= 1 << shift; k++)
    {
      int next_x = pixel_of (walker->x + (by.x * k >> shift)),
          next_y = pixel_of (walker->y + (by.y * k >> shift));

      if (! is_inside (item, args, next_x, next_y) || ! is_inside (item, args, x, next_y)
          || ! is_inside (item, args, next_x, y))
        return 0;
      x = next_x, y = next_y;
    }
  return 1;
}
