/* The kernels that lift a drawing off its paper. */
#pragma once

#include "kernels/drawing/paper.cl"
#include "kernels/drawing/strokes.cl"
