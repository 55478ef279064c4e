/* What a measuring filter keeps with an image and in its XCF file: the settings and corrections of
 * one run.  It is a parasite of the result's layer, or of the source if the run made no such layer.
 * docs/correcting.md has its format.
 */
#pragma once

#include "gimp/input.h"

/* It starts zeroed. */
typedef struct
{
  const TesseraFilter *filter; /* NULL if none was found */
  TesseraHandle        holder, source;
  TesseraSettings     *settings; /* NULL if they are of a later format */
  const gchar         *problem;  /* why its corrections cannot be trusted, or NULL */
  TesseraMadeSelection made;
} TesseraMeasurement;

/* Finds the one that `drawable` shows, or else the newest of that drawable.  With TESSERA_NONE it
 * is the image's newest.  `filter` may be NULL for any.
 */
void tessera_measurement_find (TesseraMeasurement  *self,
                               TesseraHandle        image,
                               TesseraHandle        drawable,
                               const TesseraFilter *filter);
void tessera_measurement_clear (TesseraMeasurement *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraMeasurement, tessera_measurement_clear)

/* Whether storing a run of this filter on the item would destroy another filter's corrections. */
gboolean tessera_item_holds_other_corrections (TesseraHandle item, const TesseraFilter *filter);

/* `flags` are the parasite's.  `made` has no checksum unless a count has made the selection. */
void tessera_measurement_store (TesseraHandle               holder,
                                guint                       flags,
                                const TesseraInput         *input,
                                const TesseraJob           *job,
                                const TesseraMadeSelection *made);
