/* The kernels of HOG. */
#pragma once

#include "kernels/hog/glyphs.cl"
#include "kernels/hog/hog.cl"
#include "kernels/hog/votes.cl"
