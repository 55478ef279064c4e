/* The kernels of random walks. */
#pragma once

#include "kernels/walk/guide.cl"
#include "kernels/walk/need.cl"
#include "kernels/walk/shade.cl"
#include "kernels/walk/steps.cl"
#include "kernels/walk/stroke.cl"
#include "kernels/walk/walk.cl"
