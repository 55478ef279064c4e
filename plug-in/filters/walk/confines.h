/* The shape that a walk stays in. */
#pragma once

#include "filters/walk/pen.h"

/* The pixels that confine a walk: those that are selected and opaque.  It starts zeroed. */
typedef struct
{
  TesseraPlane  *inside;
  TesseraPlane  *room;    /* where the middle of a stroke may be, for all of it to lie inside */
  TesseraBuffer *sampler; /* of the room */
} TesseraConfines;

/* Leaves it zeroed if the walk is not confined. */
gboolean tessera_confines_read (TesseraConfines  *self,
                                TesseraJob       *job,
                                const TesseraPen *pen,
                                GError          **error);
void     tessera_confines_clear (TesseraConfines *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraConfines, tessera_confines_clear)
