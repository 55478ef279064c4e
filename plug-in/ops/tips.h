/* The free ends of the lines in line art, and their sharp corners. */
#pragma once

#include "ops/line-art.h"

typedef struct
{
  TesseraPoint end;     /* on the outline */
  TesseraPoint middle;  /* of the line, where a round nib would have been lifted */
  TesseraPoint heading; /* in which the line would go on */
  TesseraNib   nib;
  gdouble      length;      /* of its line, up to the next fork or tip */
  guint        line;        /* a number that only the two tips of one line share */
  gboolean     is_stub;     /* its line is too short to have a heading, as a dot is */
  gboolean     is_corner;   /* its line does not end there, but turns sharply */
  gboolean     is_hatching; /* it is one of three or more that lie side by side */
} TesseraTip;

/* Returns the TesseraTip.  `runs` are those of the lines, and `gap` is the widest that matters. */
GArray *tessera_tips_find (const TesseraLineArt *art, const TesseraLabels *runs, gdouble gap);

typedef void (*TesseraTipsFunc) (guint one, guint other, gpointer data);

/* Visits each pair of tips that lie no farther apart than `reach`, once, by their indices. */
void
tessera_tips_visit_pairs (const GArray *tips, gdouble reach, TesseraTipsFunc visit, gpointer data);
