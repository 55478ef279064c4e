/* The kernels of counting colours. */
#pragma once

#include "kernels/match/count.cl"
#include "kernels/match/histogram.cl"
#include "kernels/match/kept.cl"
#include "kernels/match/palette.cl"
#include "kernels/match/regions.cl"
#include "kernels/match/texture.cl"
