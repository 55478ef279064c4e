/* The kernels of random walks. */
#pragma once

#include "kernels/walk/steps.cl"
#include "kernels/walk/walk.cl"
