/* The kernels of line art. */
#pragma once

#include "kernels/ink/drawing.cl"
#include "kernels/ink/gaps.cl"
#include "kernels/ink/paint.cl"
#include "kernels/ink/paper.cl"
#include "kernels/ink/photo.cl"

#include "kernels/ink/weight.cl"
