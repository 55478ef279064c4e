/* A reduced copy of part of a picture, made as its pixels go by.  A preview of
 * any image thus needs no more memory than the screen does.
 */
#pragma once

#include <cairo.h>

#include "ops/encoding.h"

/* Each square of `shrink` by `shrink` pixels of `rect` becomes one. */
typedef struct
{
  TesseraRect rect;
  gint        shrink;
} TesseraView;

typedef struct
{
  TesseraView      view;
  cairo_surface_t *pixels; /* or NULL */
} TesseraThumbnail;

typedef struct
{
  TesseraSurface surface; /* to be written to */
  TesseraView    view;
  gint           width, height;
  gfloat        *sums; /* for each pixel: R, G and B times alpha, alpha, and a count */
} TesseraDownsampler;

void tessera_downsampler_init (TesseraDownsampler *self,
                               const TesseraRect  *bounds,
                               TesseraFormat       format,
                               const TesseraView  *view);
/* With `stress`, even one opaque pixel in a square shows. */
TesseraThumbnail tessera_downsampler_finish (const TesseraDownsampler *self,
                                             const TesseraEncoding    *encoding,
                                             gboolean                  stress);
void             tessera_downsampler_clear (TesseraDownsampler *self);

/* Whether `view` has all that `wanted` would have, in at least as much detail. */
gboolean tessera_view_covers (const TesseraView *view, const TesseraView *wanted);
void     tessera_thumbnail_clear (TesseraThumbnail *self);
