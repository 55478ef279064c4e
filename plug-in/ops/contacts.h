/* Which regions of a picture meet, and what follows from that alone.
 *
 * Regions are numbered from 1, and an array by region leaves its element 0 unused.
 */
#pragma once

#include "params/color.h"

/* The lengths are in sides of pixels, and so are 0 if only corners meet. */
typedef struct
{
  guint32  regions[2];
  guint32  length;
  guint32  open;    /* the part of it that is a closed gap, and no line */
  gboolean has_tip; /* a line ends at that part */
} TesseraContact;

/* That of a region with itself is left out. */
void tessera_contacts_add (GArray *contacts, TesseraContact next);
/* Replaces them with one for each pair of regions. */
void tessera_contacts_add_up (GArray **contacts);

/* Returns each region's new number.  One with less than that area has joined a neighbour, and so
 * has one that is small for the gap that parts it from another.  Two are also joined if they are
 * open to each other by more than a slit, and no line ends there.
 */
guint32 *tessera_contacts_join_small (const GArray  *contacts,
                                      const guint32 *areas,
                                      guint32        count,
                                      gdouble        least_area,
                                      guint32        widest_slit);
/* Returns a colour of its own for each region, which is easily told from those of its neighbours.
 */
TesseraColor *
tessera_contacts_choose_colors (const GArray *contacts, const guint32 *areas, guint32 count);
