/* OpenCL 1.2, opened at run time so that Tessera loads without it. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "base/base.h"

/* clang-format off */
#define OPENCL_CALLS(F)                                                       \
  F (BuildProgram) F (CreateBuffer) F (CreateCommandQueue) F (CreateContext)  \
  F (CreateKernel) F (CreateProgramWithBinary) F (CreateProgramWithSource)    \
  F (EnqueueMapBuffer) F (EnqueueNDRangeKernel) F (EnqueueReadBuffer)         \
  F (EnqueueUnmapMemObject) F (EnqueueWriteBuffer) F (Finish)                 \
  F (GetDeviceIDs) F (GetDeviceInfo) F (GetKernelWorkGroupInfo)               \
  F (GetPlatformIDs) F (GetProgramBuildInfo) F (GetProgramInfo)               \
  F (ReleaseCommandQueue) F (ReleaseContext) F (ReleaseKernel)                \
  F (ReleaseMemObject) F (ReleaseProgram) F (SetKernelArg)                    \
  F (GetEventProfilingInfo) F (ReleaseEvent)
/* clang-format on */

typedef struct
{
#define OPENCL_MEMBER(name) __typeof__ (cl##name) *(name);
  OPENCL_CALLS (OPENCL_MEMBER)
#undef OPENCL_MEMBER
} TesseraOpenCL;

const TesseraOpenCL *tessera_opencl_load (GError **error);
