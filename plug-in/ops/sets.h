/* Disjoint sets of numbers, as an array with each one's parent.  A root is its own parent. */
#pragma once

#include <glib.h>

/* Each number from 0 to `n` is a set of its own. */
static inline guint32 *
tessera_sets_new (guint32 n)
{
  guint32 *parents = g_new (guint32, n + 1);

  for (guint32 i = 0; i <= n; i++)
    parents[i] = i;
  return parents;
}

static inline guint32
tessera_sets_find (guint32 *parents, guint32 member)
{
  while (parents[member] != member)
    member = parents[member] = parents[parents[member]];
  return member;
}

/* The lower of their roots becomes that of both, and is returned. */
static inline guint32
tessera_sets_join (guint32 *parents, guint32 one, guint32 other)
{
  one                              = tessera_sets_find (parents, one);
  other                            = tessera_sets_find (parents, other);
  return parents[MAX (one, other)] = MIN (one, other);
}
