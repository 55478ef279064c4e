/* Spreads a deep or float picture over the range from black to white, so that it can be seen.
 *
 * Cameras and microscopes often fill only a small part of 16 bits, and floats can be any numbers.
 * It is found on the host, from some of the rows, and so is the same for every device.
 */
#pragma once

#include "compute/surface.h"

/* The fractions of the picture's white that become black and white.  Zeroed, it changes nothing. */
typedef struct
{
  gfloat black, white;
} TesseraStretch;

/* Between two percentiles of the picture.  An 8-bit picture gets none. */
TesseraStretch tessera_stretch_of (const TesseraSurface *source);

/* The same for several pictures at once, in their own numbers.  `white` is the number of a
 * picture's white. */
GArray *tessera_stretch_samples_new (void);
void    tessera_stretch_sample (GArray *samples, const TesseraSurface *source, gdouble white);
TesseraStretch tessera_stretch_find (GArray *samples);
TesseraStretch tessera_stretch_in_fractions (TesseraStretch self, gdouble white);

/* For drawing from a picture.  It is none unless the picture fills under half of its range, or
 * leaves it.  Black stays black, since an empty page would otherwise turn into its noise.
 */
TesseraStretch tessera_stretch_to_fill (const TesseraSurface *source);

/* What a fraction is multiplied by, once black has been taken off it. */
gfloat tessera_stretch_get_gain (const TesseraStretch *self);

/* A surface that reads as another does when it is stretched. */
typedef struct
{
  TesseraSurface        surface;
  const TesseraSurface *source;
  TesseraStretch        stretch;
} TesseraStretched;

/* Returns `source` itself if the stretch changes nothing. */
const TesseraSurface *tessera_stretched_open (TesseraStretched     *self,
                                              const TesseraSurface *source,
                                              TesseraStretch        stretch);
