/* The kernels of finding objects. */
#pragma once

#include "kernels/objects/label.cl"
#include "kernels/objects/split.cl"
