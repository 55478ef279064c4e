/* What a batch does to each picture: resample, filter, resample. */
#pragma once

#include "batch/raster.h"
#include "batch/settings.h"
#include "filters/runner.h"

typedef struct
{
  const TesseraFilter *filter;
  const TesseraHost   *host;
  TesseraSettings     *settings;
  TesseraSettings     *before, *after; /* the resample filter's, or NULL */
  TesseraRunner       *runner;
  TesseraProgress      progress;
  GPtrArray           *devices; /* the names of those that have run */

  /* What the filter's own options ask for. */
  gboolean draws;
  gboolean as_stored;
  gchar   *csv;
  gchar   *descriptor; /* NULL for a filter that has none */
} TesseraRecipe;

/* Fails for whatever is wrong with the settings, whichever the picture. */
gboolean tessera_recipe_init (TesseraRecipe              *self,
                              const TesseraBatchSettings *settings,
                              const TesseraHost          *host,
                              GError                    **error);
void     tessera_recipe_clear (TesseraRecipe *self);

/* Opens the device.  `sample` gets the rows of one pixel of resolution 0. */
gboolean tessera_recipe_start (TesseraRecipe *self, TesseraResults *sample, GError **error);

/* What the filter gets to see, for the layer column: empty for the picture as
 * it is.
 */
gchar *tessera_recipe_describe_source (const TesseraRecipe *self);

typedef struct
{
  gboolean     draw;
  const gchar *descriptor; /* a path, or NULL */
  gboolean     optional;   /* a picture that can have no descriptor may do without */
  guint        to_come;    /* pictures, this one included, by which the device is chosen */

  TesseraResults results;
  GError        *no_descriptor; /* why it did without */
} TesseraOrder;

/* Puts the result in the picture's place; with nothing to draw it is cleared. */
gboolean tessera_recipe_apply (TesseraRecipe *self,
                               TesseraRaster *picture,
                               TesseraOrder  *order,
                               GError       **error);
