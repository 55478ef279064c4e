/* A small copy of a picture, from which Tessera chooses how to find its objects.
 *
 * It has a bounded size and is made on the host, from some of the rows.  So the choices cost little
 * for any picture, and are the same for every device.
 */
#pragma once

#include "ops/source.h"

/* Its planes have packed rows, and hold the picture's own numbers. */
typedef struct
{
  gint        width, height;
  TesseraRect area;   /* of the source.  Its last few pixels may have been left out. */
  gint        shrink; /* how many of the source's pixels each way it has as one */
  gsize       size;
  gboolean    gray; /* the three channels are one plane */
  gfloat     *means[3],
      *points[3]; /* a little blurred; and of the middle pixel alone, with its noise */
  guint8 *examined;
  gsize   n_examined, n_transparent;
  gfloat  medians[3]; /* of the examined pixels */
  gfloat  range;      /* of all but the farthest pixels, in the channel that has the widest */
  gfloat  unit;       /* from one level to the next; 0 for floats */
} TesseraOverview;

/* Of the source's area and selection, but not of its `within`.  Pixels whose opacity is below
 * `min_opacity`, a percentage, are transparent.
 */
void
tessera_overview_take (TesseraOverview *self, const TesseraSource *source, gdouble min_opacity);
/* A short part of one row at full size, whose `points` are measured as those of `whole` are. */
TesseraOverview tessera_overview_take_line (const TesseraOverview *whole,
                                            const TesseraSource   *source,
                                            const TesseraRect     *line,
                                            gdouble                min_opacity);
void            tessera_overview_clear (TesseraOverview *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraOverview, tessera_overview_clear)

/* Whether it has enough pixels to choose anything from. */
gboolean tessera_overview_is_telling (const TesseraOverview *self);
/* A new plane with one of the measures of measure.h, from `means` or `points`. */
gfloat *
tessera_overview_measure (const TesseraOverview *self, gfloat *const channels[3], gint measure);
