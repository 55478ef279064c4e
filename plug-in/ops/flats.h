/* Divides line art into the regions that a colourist fills, and colours them.  docs/flats.md
 * defines it.
 */
#pragma once

#include "ops/contacts.h"
#include "ops/line-art.h"
#include "ops/source.h"

/* Finding flats takes about ten bytes of memory for each pixel. */
#define TESSERA_MOST_FLATTED_PIXELS 250e6

/* In `walls`, a line has this opacity.  A closed gap has less. */
#define TESSERA_WALL_OF_INK 255

/* It starts zeroed.  Regions are numbered from 1, and the arrays by region leave element 0 unused.
 */
typedef struct
{
  TesseraLineArt walls;
  TesseraBitmap *map; /* each pixel's region, as a guint32 */
  guint32        count;
  guint32       *areas;    /* of their paper, without what lies under lines */
  GArray        *contacts; /* TesseraContact, each pair of regions once */
  TesseraColor  *colors;
  gdouble        gap, least_area; /* as they were given, or chosen */
  gdouble        line_width;
} TesseraFlats;

/* A gap of 0, or a negative area, is chosen from the picture. */
gboolean tessera_flats_find (TesseraFlats         *self,
                             const TesseraSource  *source,
                             const TesseraLineArt *lines,
                             gdouble               gap,
                             gdouble               least_area,
                             GError              **error);
/* Of flats that have no colours yet. */
gboolean tessera_flats_copy (TesseraFlats *self, const TesseraFlats *other, GError **error);
void     tessera_flats_clear (TesseraFlats *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraFlats, tessera_flats_clear)

/* The pixels above, to the left, to the right and below.  At the edge, it is the pixel itself. */
void tessera_flats_list_neighbours (const TesseraFlats *self, guint32 pixel, guint32 neighbours[4]);

/* Lines to be shown over the flats. */
typedef struct
{
  const TesseraLineArt *art;
  TesseraColor          ink;
  const TesseraBitmap  *painted; /* RGBA that gives each pixel its own ink; or NULL */
} TesseraOverprint;

/* `lines` may be NULL. */
gboolean tessera_flats_paint (const TesseraFlats     *self,
                              const TesseraSource    *source,
                              const TesseraSink      *sink,
                              const TesseraOverprint *lines,
                              GError                **error);
