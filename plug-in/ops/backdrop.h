/* What a result with transparency is drawn over. */
#pragma once

#include "job/job.h"
#include "kernels/stencil/backdrop.h"

extern const TesseraChoice tessera_backdrops[];

/* clang-format off */
#define TESSERA_BACKDROP_PARAM(offset, ...)                                       \
  { "backdrop", TESSERA_PARAM_CHOICE, offset, "none", N_ ("Backdrop"),            \
    N_ ("What the result is drawn over: nothing, the picture, or white paper"),   \
    .choices = tessera_backdrops, .effect = TESSERA_EFFECT_DRAWING,             \
    .advanced = TRUE, __VA_ARGS__ }
/* clang-format on */

/* For a filter that draws on transparency.  Its passes then lay the result over that backdrop. */
void tessera_plan_backdrop (TesseraPlan *plan, gint backdrop);

/* Runs a pass that writes the job's result, and lays that over the backdrop of its plan. */
gboolean tessera_backdrop_run_pass (const TesseraJob      *job,
                                    const TesseraPass     *pass,
                                    const TesseraProgress *progress,
                                    GError               **error);
