/* A picture that the device holds, and the blocks of any size or turn of it. */
#pragma once

#include "kernels/find/find.h"
#include "ops/plane.h"
#include "ops/source.h"

/* Its pixels are counted in ints, and are four bytes each. */
#define TESSERA_MOST_SEARCHED_PIXELS 2.5e8

/* Places are measured from the picture's top left corner, so a pixel's centre is at a half. */
typedef struct
{
  gint    width, height;
  gdouble x, y;           /* the place of the level's top left corner */
  gdouble step_x, step_y; /* the picture's pixels for each of the level's */
  gdouble angle;          /* in radians, by which the picture appears turned anticlockwise */
} TesseraLevel;

typedef struct
{
  /* Set by the owner. */
  gboolean for_model; /* it is OpenCV's pyramid and descriptor; otherwise those of an example */
  gboolean root;

  TesseraDevice *device;
  TesseraPlane  *copies[32]; /* the picture, and then as many halvings as were needed */
  gint           planes;
  gfloat         unit;
  TesseraBuffer *factors, *votes;
} TesseraPyramid;

/* Gives the device the source's area.  It is a stage of the job that is `share` of the rest. */
gboolean tessera_pyramid_hold (TesseraPyramid      *self,
                               const TesseraSource *source,
                               gdouble              share,
                               GError             **error);

/* Pixels from one block to the next. */
gint tessera_pyramid_get_stride (const TesseraPyramid *self);
/* How many blocks fit along that many pixels of a level. */
gint tessera_pyramid_count_blocks (const TesseraPyramid *self, gint pixels);
/* For a buffer that holds `ring` rows of a level's blocks. */
BlockShape
      tessera_pyramid_get_shape (const TesseraPyramid *self, const TesseraLevel *level, gint ring);
gsize tessera_blocks_get_row_size (const BlockShape *shape);

/* Computes that many rows of a level's blocks, from shape->first_row on. */
void tessera_pyramid_describe (TesseraPyramid     *self,
                               const TesseraLevel *level,
                               const BlockShape   *shape,
                               gint                rows,
                               TesseraBuffer      *blocks);
