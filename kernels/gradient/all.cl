/* The kernels of gradients: edges, thin lines, and what is measured of them. */
#pragma once

#include "kernels/gradient/canny.cl"
#include "kernels/gradient/edges.cl"
#include "kernels/gradient/measure.cl"
#include "kernels/gradient/smooth.cl"
