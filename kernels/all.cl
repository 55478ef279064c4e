/* The source of every kernel in list.h. */
#pragma once

#include "list.h"

#include "canny.cl"
#include "count.cl"
#include "edges.cl"
#include "glyphs.cl"
#include "hog.cl"
#include "measure.cl"
#include "palette.cl"
#include "resample.cl"
#include "smooth.cl"
#include "stencil.cl"
#include "steps.cl"
#include "votes.cl"
#include "walk.cl"
