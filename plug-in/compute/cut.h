/* How a pass is cut into strips that fit a device. */
#pragma once

#include "compute/pipeline.h"

typedef struct
{
  const TesseraPass   *pass;
  const TesseraDevice *device;
  gint                 width, height; /* of a strip; the last ones may be smaller */
  gint64               n_strips;
  gint                 strides[BUFFER_OUT + 1]; /* of its planes, in bytes */
} TesseraCut;

/* With `is_alone`, the caller's thread does all the work. */
TesseraCut
tessera_cut_pass (const TesseraPass *pass, const TesseraDevice *device, gboolean is_alone);

/* Strips are counted row by row, from the top left. */
TesseraRect tessera_cut_strip (const TesseraCut *self, gint64 index);
/* The bytes of a buffer that a strip of this height uses. */
gsize tessera_cut_bytes (const TesseraCut *self, gint which, gint height);
