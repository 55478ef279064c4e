/* Pictures in which each value other than 0 marks one thing, such as a mask from Cellpose. */
#pragma once

#include "ops/encoding.h"
#include "ops/labels.h"

/* A number, or a colour that is not grey.  A colour's `number` has 16 bits of each channel. */
typedef struct
{
  gdouble  number;
  gboolean is_color;
} TesseraMapValue;

/* Gives the pixels of `examined` a label for each value, in the order in which these first occur.
 * Returns each label's TesseraMapValue, from the first on.  It stops adding labels once there are
 * more than `most`.  What is transparent, or not a number, is 0.
 */
GArray *tessera_label_map_read (const TesseraSurface  *pixels,
                                const TesseraEncoding *encoding,
                                const TesseraLabels   *examined,
                                guint                  most,
                                TesseraLabels         *labels);

gchar *tessera_map_value_to_text (const TesseraMapValue *self);
/* A colour is one number as ImageJ has it, in which blue counts 1, green 256 and red 65536. */
gdouble tessera_map_value_to_number (const TesseraMapValue *self);
