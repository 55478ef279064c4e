/* The kernels of line art. */
#pragma once

#include "kernels/ink/paint.cl"
#include "kernels/ink/photo.cl"
#include "kernels/ink/weight.cl"
