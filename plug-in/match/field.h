/* Finds the part of a picture that holds the objects: the inside of a dish or of a frame. */
#pragma once

#include "match/match.h"
#include "ops/overview.h"
#include "ops/regions.h"

/* Whether a match looks for such a field. */
gboolean tessera_match_seeks_field (const TesseraMatch *settings);

/* A shape of the kind TESSERA_SHAPE_NONE if the picture has none.  A large round or square object
 * is no field, unless it holds others.
 */
TesseraShape tessera_field_find (const TesseraMatch    *settings,
                                 const TesseraSource   *source,
                                 const TesseraOverview *overview);
