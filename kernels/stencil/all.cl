/* The kernels that finish the result of any filter. */
#pragma once

#include "kernels/stencil/backdrop.cl"
#include "kernels/stencil/stencil.cl"
