/* What a kernel needs to pick cells of a plane of bytes at random. */
#pragma once

#include "filters/walk/walk.h"

/* Counts each byte by how far it is above `floor`, into `*sampler`, which is made if it is NULL. */
ByteSums tessera_sampler_fill (TesseraBuffer **sampler, const TesseraPlane *plane, gint floor);
