/* The rows of a picture in the format of the file that it is written to. */
#include <math.h>
#include <string.h>

#include "files/pictures/writers.h"

guint8 *
tessera_writing_get_row (const TesseraWriting *self, gint y)
{
  const TesseraBitmap *plane = self->picture->plane;
  const guint8        *row   = plane->pixels + y * plane->stride;
  TesseraFormat        from = plane->surface.format, to = self->format;
  /* Whole numbers that only floats could hold are written as themselves. */
  gfloat white = (gfloat) tessera_encoding_get_white (&self->picture->encoding);

  if (from.depth == to.depth && from.channels == to.channels && (to.depth < 32 || white == 1))
    return memcpy (self->room, row, plane->stride);
  for (gsize x = 0, out = 0; x < (gsize) self->width; x++)
    for (gint c = 0; c < to.channels; c++, out++)
      {
        gfloat sample = tessera_get_fraction (row, from.depth, x * from.channels + c);
        gfloat opacity
            = from.channels > to.channels
                  ? tessera_get_fraction (row, from.depth, x * from.channels + to.channels)
                  : 1;

        if (to.depth == 32)
          ((gfloat *) self->room)[out] = to.channels % 2 || c < to.channels - 1
                                             ? roundf (sample * white * 256) / 256
                                             : sample;
        else if (to.depth == 16)
          ((guint16 *) self->room)[out] = (guint16) tessera_to_sample (fmaxf (sample, 0), 16);
        else
          self->room[out] = (guint8) tessera_to_sample (
              1 - opacity + opacity * fminf (fmaxf (sample, 0), 1), 8);
      }
  return self->room;
}
