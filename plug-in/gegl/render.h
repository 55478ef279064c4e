/* A live filter's settings, planned for one source. */
#pragma once

#include <gegl.h>

#include "job/job.h"

typedef struct
{
  TesseraSettings *settings;
  TesseraJob       job;
  GError          *error;  /* if the settings contradict each other */
  GeglRectangle    bounds; /* of the source */
  const Babl      *source_format, *result_format;
} TesseraRender;

/* Takes ownership of `settings`.  `native` is the format that the source is kept in. */
void tessera_render_init (TesseraRender       *self,
                          const TesseraFilter *filter,
                          TesseraSettings     *settings,
                          const Babl          *native,
                          const GeglRectangle *bounds);
void tessera_render_clear (TesseraRender *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraRender, tessera_render_clear)

/* What GEGL should compute and cache when it is asked for a part of the result. */
GeglRectangle tessera_render_worth_keeping (const TesseraRender *self, const GeglRectangle *result);
/* The part of the source that a part of the result depends on. */
GeglRectangle tessera_render_needs (const TesseraRender *self, const GeglRectangle *result);
/* The part of the result that depends on a part of the source. */
GeglRectangle tessera_render_affects (const TesseraRender *self, const GeglRectangle *source);

/* Fills `wanted` of `output`.  `input` has at least what that needs. */
gboolean tessera_render_run (TesseraRender       *self,
                             GeglBuffer          *input,
                             GeglBuffer          *output,
                             const GeglRectangle *wanted,
                             gboolean             opencl_allowed,
                             GError             **error);

/* Runs a planned job, which may change the device in its settings.  "auto" is
 * the built-in path unless `opencl_allowed`.  A device that cannot be had, or
 * fails, is left to the built-in path from then on.
 */
gboolean tessera_runners_run (TesseraJob      *job,
                              TesseraSettings *settings,
                              gboolean         opencl_allowed,
                              GError         **error);

/* Why the device that these settings ask for is no longer tried, or NULL. */
const gchar *tessera_runners_get_refusal (const TesseraSettings *settings);
