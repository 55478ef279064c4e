/* Where an operation's pixels come from, and where they go. */
#pragma once

#include "compute/pipeline.h"
#include "kernels/stencil/backdrop.h"
#include "ops/encoding.h"
#include "ops/stretch.h"

/* Leaves pixels out, as a selection does, but is computed for each strip. */
typedef struct
{
  TesseraStripFunc apply; /* puts the mask of the strip's window into its launch */
  gpointer         data;
  gint             halo;
} TesseraMask;

/* A picture to be read, on a device.  It is a value: to read another area or selection of the same
 * picture, change a copy.
 */
typedef struct
{
  const TesseraSurface *pixels;    /* their bounds start at 0, 0 */
  const TesseraSurface *selection; /* one channel; NULL if all is selected */
  TesseraMask           within;    /* zeroed if there is none */
  TesseraRect           area;      /* that is worked on */
  TesseraEncoding       encoding;
  gdouble               stands_for; /* in a trial, how many times as large the real area is */

  TesseraDevice   *device;
  TesseraProgress *progress;
} TesseraSource;

/* A picture to be drawn.  It lies over its source. */
typedef struct
{
  const TesseraSurface *pixels;             /* NULL if only numbers are wanted */
  gboolean              selection_as_alpha; /* the selection becomes its alpha */
  gint                  backdrop;           /* an operation draws on transparency, over this */
  TesseraStretch        stretch;            /* of the source, where that is the backdrop */
  gboolean              transparent;        /* what is drawn has transparency */
  gboolean              is_srgb;            /* it is in colour, although its source is grey */
} TesseraSink;

gdouble tessera_source_count_pixels (const TesseraSource *self);
/* The side of a square as large as the whole picture.  Defaults that follow its size use it. */
gdouble tessera_source_get_side (const TesseraSource *self);
gint    tessera_source_depth (const TesseraSource *self);

/* Each of these three is a stage of the job that is `share` of what is left. */

/* Runs a pass over the source's area, unless the pass has one of its own. */
gboolean tessera_source_read (const TesseraSource *self,
                              const TesseraPass   *pass,
                              gdouble              share,
                              GError             **error);
/* The same for a pass that draws. */
gboolean tessera_source_draw (const TesseraSource *self,
                              const TesseraSink   *sink,
                              const TesseraPass   *pass,
                              gdouble              share,
                              GError             **error);
/* Reports the launches just made as done.  It fails if the device has, or the job is cancelled. */
gboolean tessera_source_check (const TesseraSource *self, gdouble share, GError **error);

/* An sRGB colour as the sink holds it, and the samples that paint it. */
TesseraColor tessera_sink_convert_color (const TesseraSink   *self,
                                         const TesseraSource *source,
                                         const TesseraColor  *color);
void         tessera_sink_get_samples (const TesseraSink   *self,
                                       const TesseraSource *source,
                                       const TesseraColor  *color,
                                       gfloat               samples[3]);
