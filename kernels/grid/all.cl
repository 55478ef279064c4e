/* The kernels on grids that several filters use. */
#pragma once

#include "kernels/grid/filter.cl"
#include "kernels/grid/flow.cl"
#include "kernels/grid/tone.cl"
