/* Named parts of an area, such as the wells of a plate.  No pixel is in two of them. */
#pragma once

#include "ops/labels.h"
#include "ops/source.h"

typedef enum
{
  TESSERA_SHAPE_NONE,
  TESSERA_SHAPE_RECT,
  TESSERA_SHAPE_ELLIPSE
} TesseraShapeKind;

/* It holds the pixels whose centres are in it.  The kind TESSERA_SHAPE_NONE holds all. */
typedef struct
{
  TesseraShapeKind kind;
  gdouble          left, top, width, height;
} TesseraShape;

/* The pixels of row y that it holds, from `left` up to `right`, are narrowed to those. */
void tessera_shape_clip_row (const TesseraShape *self, gint y, gint *left, gint *right);
/* "rect" or "ellipse". */
const gchar *tessera_shape_get_name (const TesseraShape *self);
/* Such as "ellipse:10,20,300,300". */
gchar   *tessera_shape_to_text (const TesseraShape *self);
gboolean tessera_shape_parse (TesseraShape *self, const gchar *text);

typedef struct
{
  gint     rows, columns; /* 0 if there is no grid */
  gboolean has_circles;
  gdouble  fill; /* the part of a cell's side that is examined */
} TesseraGrid;

/* The cell of a grid over those bounds. */
TesseraShape
tessera_grid_get_cell (const TesseraGrid *self, const TesseraShape *bounds, gint row, gint column);

/* It starts zeroed, which is no regions. */
typedef struct
{
  TesseraLabels pixels; /* each label is the number of a region, from 1 */
  GPtrArray    *names;
} TesseraRegions;

/* Writes the number of each pixel's region, or 0, for the area's part of row y. */
typedef void (*TesseraRegionRowFunc) (gint y, guint32 *numbers, gpointer data);

/* Both keep only what is in `shape`.  The first takes ownership of `names`. */
void tessera_regions_from_rows (TesseraRegions      *self,
                                const TesseraRect   *area,
                                const TesseraShape  *shape,
                                GPtrArray           *names,
                                TesseraRegionRowFunc read,
                                gpointer             data);
/* The grid divides the shape's bounds.  Without a grid, the shape is one region called `name`. */
void           tessera_regions_from_shape (TesseraRegions     *self,
                                           const TesseraRect  *area,
                                           const TesseraShape *shape,
                                           const TesseraGrid  *grid,
                                           const gchar        *name);
TesseraRegions tessera_regions_copy (const TesseraRegions *self);
void           tessera_regions_clear (TesseraRegions *self);

/* How many rows a table has for them.  Without regions that is 1, for the whole area. */
guint        tessera_regions_count_rows (const TesseraRegions *self);
const gchar *tessera_regions_get_name (const TesseraRegions *self, guint row);

/* A selection that is narrowed to the regions. */
typedef struct
{
  TesseraSurface        surface;
  const TesseraRegions *regions;
  const TesseraSurface *selection;
} TesseraRegionMask;

/* The source with only the regions examined.  It reads from `mask`, which this fills in. */
TesseraSource tessera_regions_narrow (const TesseraRegions *self,
                                      const TesseraSource  *source,
                                      TesseraRegionMask    *mask);
