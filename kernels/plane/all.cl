/* The kernels on planes that several filters use. */
#pragma once

#include "kernels/plane/filter.cl"
#include "kernels/plane/flow.cl"
#include "kernels/plane/relate.cl"
#include "kernels/plane/thin.cl"
#include "kernels/plane/tone.cl"
