/* The dabs of colour with which a user says what colour each part of a drawing has. */
#pragma once

#include "ops/flats.h"

/* It starts zeroed. */
typedef struct
{
  TesseraLabels pixels; /* each dab is connected, and has one colour */
  TesseraColor *colors; /* by label, in sRGB */
} TesseraDabs;

void tessera_dabs_read (TesseraDabs           *self,
                        const TesseraSurface  *picture,
                        const TesseraEncoding *encoding,
                        const TesseraRect     *area);
void tessera_dabs_clear (TesseraDabs *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraDabs, tessera_dabs_clear)

/* A region with dabs of several colours is divided between them.  One without any is white. */
void tessera_flats_color_by_dabs (TesseraFlats *self, const TesseraDabs *dabs);
