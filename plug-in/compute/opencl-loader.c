#include "compute/opencl-loader.h"

#include <gmodule.h>

#if defined(G_OS_WIN32)
#define LIBRARY "OpenCL.dll"
#elif defined(__APPLE__)
#define LIBRARY "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#else
#define LIBRARY "libOpenCL.so.1"
#endif

/* Returns why the library cannot be used, or NULL. */
static gpointer
load (gpointer data)
{
  static const struct
  {
    const gchar *name;
    glong        offset;
  } symbols[] = {
#define OPENCL_SYMBOL(name) { "cl" #name, G_STRUCT_OFFSET (TesseraOpenCL, name) },
    OPENCL_CALLS (OPENCL_SYMBOL)
  };
  GModule *module = g_module_open (LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);

  if (! module)
    return g_strdup (g_module_error ());
  for (gsize i = 0; i < G_N_ELEMENTS (symbols); i++)
    if (! g_module_symbol (module, symbols[i].name, G_STRUCT_MEMBER_P (data, symbols[i].offset)))
      return g_strdup (g_module_error ());
  return NULL;
}

const TesseraOpenCL *
tessera_opencl_load (GError **error)
{
  static TesseraOpenCL calls;
  static GOnce         once    = G_ONCE_INIT;
  const gchar         *problem = g_once (&once, load, &calls);

  if (! problem)
    return &calls;
  tessera_fail (error, TESSERA_ERROR_DEVICE, _ ("The OpenCL library cannot be loaded: %s"),
                problem);
  return NULL;
}
