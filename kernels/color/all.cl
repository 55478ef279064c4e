/* The kernels of counting colours. */
#pragma once

#include "kernels/color/count.cl"
#include "kernels/color/histogram.cl"
#include "kernels/color/palette.cl"
