/* The kernels of finding objects. */
#pragma once

#include "kernels/labels/label.cl"
#include "kernels/labels/pieces.cl"
#include "kernels/labels/split.cl"
