/* Where each system keeps what Tessera looks for. */
#pragma once

#include <glib.h>

#if defined(G_OS_WIN32)
#define TESSERA_OPENCL_LIBRARY "OpenCL.dll"
#elif defined(__APPLE__)
#define TESSERA_OPENCL_LIBRARY "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#else
#define TESSERA_OPENCL_LIBRARY "libOpenCL.so.1"
#endif

/* Linux has a folder there for each card in the machine. */
#define TESSERA_PCI_FOLDER "/sys/bus/pci/devices"
