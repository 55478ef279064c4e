#include "job/backdrop.h"

const TesseraChoice tessera_backdrops[] = {
  [BACKDROP_NONE]    = { "none", N_ ("Transparent") },
  [BACKDROP_PICTURE] = { "picture", N_ ("The picture") },
  [BACKDROP_PAPER]   = { "paper", N_ ("White paper") },
  { NULL },
};

void
tessera_plan_backdrop (TesseraPlan *plan, gint backdrop)
{
  plan->transparent = backdrop == BACKDROP_NONE;
  plan->keeps_alpha = backdrop == BACKDROP_PICTURE;
}
