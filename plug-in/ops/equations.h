/* Solves a few linear equations, such as those of a fit by least squares. */
#pragma once

#include <glib.h>

/* Each of the `n` rows has `length` numbers: the factors of the `n` unknowns first, and the right
 * side last.  The right sides become the unknowns.  This is Gauss-Jordan elimination without
 * pivoting, so the factors must be positive definite.
 */
static inline void
tessera_equations_solve (gdouble *rows, gsize n, gsize length)
{
  for (gsize pivot = 0; pivot < n; pivot++)
    for (gsize row = 0; row < n; row++)
      {
        gdouble factor
            = row == pivot ? 0 : rows[row * length + pivot] / rows[pivot * length + pivot];

        for (gsize column = 0; column < length; column++)
          rows[row * length + column] -= factor * rows[pivot * length + column];
      }
  for (gsize row = 0; row < n; row++)
    rows[row * length + length - 1] /= rows[row * length + row];
}
