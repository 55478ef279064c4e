/* Keeps count of where a picture needs more ink. */
#pragma once

#include "filters/walk/confines.h"
#include "filters/walk/strokes.h"

/* It starts zeroed. */
typedef struct
{
  GuideArgs      args; /* the members that concern the need */
  TesseraPlane  *need, *flow;
  TesseraBuffer *sampler;
  TesseraStrokes drawn;   /* to be given every step */
  gint           walkers; /* that go together */
  gint64         steps;   /* that they take in a round */

  TesseraPlane *wanted;
  NeedArgs      tone;
  gdouble       sigma, ink_a_step;
  gint          round, last_round;
} TesseraGuide;

gboolean tessera_guide_init (TesseraGuide          *self,
                             TesseraJob            *job,
                             const TesseraPen      *pen,
                             const TesseraConfines *confines,
                             GError               **error);
/* Works out the need for the next round.  Returns FALSE once the picture is dark enough. */
gboolean tessera_guide_begin_round (TesseraGuide *self);
void     tessera_guide_clear (TesseraGuide *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraGuide, tessera_guide_clear)
