/* What a result with transparency is drawn over. */
#pragma once

#include "job/plan.h"
#include "kernels/stencil/stencil.h"

extern const TesseraChoice tessera_backdrops[];

/* clang-format off */
#define TESSERA_BACKDROP_PARAM(offset, ...)                                       \
  { "backdrop", TESSERA_PARAM_CHOICE, offset, "none", N_ ("Backdrop"),            \
    N_ ("What the result is drawn over: nothing, the picture, or white paper"),   \
    .choices = tessera_backdrops, .effect = TESSERA_EFFECT_DRAWING, __VA_ARGS__ }
/* clang-format on */

/* Says what alpha the result has over that backdrop. */
void tessera_plan_backdrop (TesseraPlan *plan, gint backdrop);
