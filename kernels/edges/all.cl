/* The kernels of Sobel edges. */
#pragma once

#include "kernels/edges/canny.cl"
#include "kernels/edges/edges.cl"
#include "kernels/edges/measure.cl"
#include "kernels/edges/smooth.cl"
