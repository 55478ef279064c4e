/* What a check picture has over its source: lines, areas and texts, each pixel with one mark.
 * The digits and capitals are strokes of our own, so they need no font, and are the same on every
 * machine.
 */
#pragma once

#include "ops/source.h"

/* Marks below this are the caller's, and 0 is none.  Texts cover them all. */
#define TESSERA_OVERLAY_COLORS 224
#define TESSERA_OVERLAY_MARKS 256
#define TESSERA_LEAST_NUMBER_HEIGHT 7

typedef struct
{
  TesseraBitmap *marks;
  TesseraColor   colors[TESSERA_OVERLAY_COLORS]; /* in sRGB, with their opacities */
  GHashTable    *glyphs;                         /* by their character and height */
} TesseraOverlay;

gboolean tessera_overlay_init (TesseraOverlay *self, const TesseraRect *area, GError **error);
void     tessera_overlay_clear (TesseraOverlay *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraOverlay, tessera_overlay_clear)

/* The rectangle that a text of that height takes, in the source, when it is centred there. */
TesseraRect tessera_overlay_place_text (TesseraOverlay *self,
                                        const gchar    *text,
                                        gint            height,
                                        gdouble         x,
                                        gdouble         y);
/* Whether its strokes would lie inside the area, and on no mark from `least` up. */
gboolean tessera_overlay_has_room (const TesseraOverlay *self,
                                   const TesseraRect    *place,
                                   gint                  height,
                                   guint8                least);
void     tessera_overlay_write_text (TesseraOverlay    *self,
                                     const gchar       *text,
                                     gint               height,
                                     const TesseraRect *place);

/* The colour and the opacity of each mark, as the sink's samples. */
void     tessera_overlay_get_samples (const TesseraOverlay *self,
                                      const TesseraSource  *source,
                                      const TesseraSink    *sink,
                                      gfloat                samples[][4]);
gboolean tessera_overlay_paint (const TesseraOverlay *self,
                                const TesseraSource  *source,
                                const TesseraSink    *sink,
                                GError              **error);
