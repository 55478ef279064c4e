/* What a batch does to each picture: resample, filter, resample. */
#pragma once

#include "batch/settings.h"
#include "files/raster.h"
#include "job/runner.h"

typedef struct
{
  const TesseraFilter    *filter;
  const TesseraResources *resources;
  TesseraSettings        *settings;
  TesseraSettings        *before, *after; /* the resample filter's, or NULL */
  TesseraRunner          *runner;
  TesseraProgress         progress;
  GPtrArray              *devices; /* the names of those that have run */

  /* What the filter's own options ask for. */
  gboolean draws;
  gboolean as_stored;
  gchar   *csv;
  gchar   *descriptor; /* NULL for a filter that has none */
} TesseraSteps;

/* Fails for whatever is wrong with the settings, whichever the picture. */
gboolean tessera_steps_init (TesseraSteps               *self,
                             const TesseraBatchSettings *settings,
                             const TesseraResources     *resources,
                             GError                    **error);
void     tessera_steps_clear (TesseraSteps *self);

/* Opens the device.  `sample` gets the rows of one pixel of resolution 0. */
gboolean tessera_steps_start (TesseraSteps *self, TesseraResults *sample, GError **error);

/* What the filter gets to see, for the layer column: empty for the picture as
 * it is.
 */
gchar *tessera_steps_describe_source (const TesseraSteps *self);

typedef struct
{
  gboolean     draw;
  const gchar *descriptor; /* a path, or NULL */
  gboolean     optional;   /* a picture that can have no descriptor may do without */
  guint        to_come;    /* pictures, this one included, by which the device is chosen */

  TesseraResults results;
  GError        *no_descriptor; /* why it did without */
} TesseraRequest;

/* Puts the result in the picture's place; with nothing to draw it is cleared. */
gboolean tessera_steps_apply (TesseraSteps   *self,
                              TesseraRaster  *picture,
                              TesseraRequest *request,
                              GError        **error);
