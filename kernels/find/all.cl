/* The kernels of Find Similar. */
#pragma once

#include "kernels/find/hold.cl"
#include "kernels/find/level.cl"
#include "kernels/find/score.cl"
