/* Points as vectors.  All of it is the same on every system, so there are no angles. */
#pragma once

#include <math.h>

#include "base/base.h"

static inline TesseraPoint
tessera_point_subtract (TesseraPoint one, TesseraPoint other)
{
  return (TesseraPoint){ one.x - other.x, one.y - other.y };
}

static inline TesseraPoint
tessera_point_move (TesseraPoint from, TesseraPoint direction, gdouble far)
{
  return (TesseraPoint){ from.x + far * direction.x, from.y + far * direction.y };
}

static inline TesseraPoint
tessera_point_negate (TesseraPoint direction)
{
  return (TesseraPoint){ -direction.x, -direction.y };
}

/* By a right angle, clockwise on the screen. */
static inline TesseraPoint
tessera_point_turn (TesseraPoint direction)
{
  return (TesseraPoint){ -direction.y, direction.x };
}

/* For two directions, these are the cosine and the sine of the angle between them. */
static inline gdouble
tessera_points_dot (TesseraPoint one, TesseraPoint other)
{
  return one.x * other.x + one.y * other.y;
}

static inline gdouble
tessera_points_cross (TesseraPoint one, TesseraPoint other)
{
  return one.x * other.y - one.y * other.x;
}

/* It has the length 1. */
static inline TesseraPoint
tessera_points_direction (TesseraPoint from, TesseraPoint to)
{
  gdouble length = tessera_points_distance (from, to);

  return length > 0 ? (TesseraPoint){ (to.x - from.x) / length, (to.y - from.y) / length }
                    : (TesseraPoint){ 1, 0 };
}

static inline gdouble
tessera_points_measure (const TesseraPoint *points, guint n)
{
  gdouble length = 0;

  for (guint i = 1; i < n; i++)
    length += tessera_points_distance (points[i - 1], points[i]);
  return length;
}

/* The point at `t`, from 0 to 1, of the cubic Bezier curve with those four control points. */
static inline TesseraPoint
tessera_bezier_get_point (const TesseraPoint *controls, gdouble t)
{
  gdouble      s = 1 - t, weights[] = { s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t };
  TesseraPoint sum = { 0 };

  for (gint i = 0; i < 4; i++)
    sum = tessera_point_move (sum, controls[i], weights[i]);
  return sum;
}

/* Smooths a line without cutting its bends short.  Its ends stay where they are.  Each pass adds a
 * half to the variance of the smoothing.
 */
void tessera_points_smooth (TesseraPoint *points, gint n, gint passes);
