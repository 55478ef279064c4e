/* The kernels of gradients: edges, thin lines, and what is measured of them. */
#pragma once

#include "kernels/edges/canny.cl"
#include "kernels/edges/edges.cl"
#include "kernels/edges/measure.cl"
#include "kernels/edges/smooth.cl"
